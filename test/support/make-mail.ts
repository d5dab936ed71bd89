/** An e-mail with an HTML body, and attachments given as `{ name: content }`. */
export function makeMail(html, attachments = {}) {
  const boundary = crypto.randomUUID();
  const part = (headers, content) =>
    `--${boundary}\r\n${headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(content).toString("base64")}\r\n`;
  const attached = Object.entries(attachments).map(([name, content]) =>
    part(`Content-Type: application/octet-stream\r\nContent-Disposition: attachment; filename="${name}"`, content),
  );
  return [
    "From: Site office <site@example.com>",
    "To: design@example.com",
    "Subject: =?iso-8859-1?Q?Pr=FCfung?=",
    "Date: Mon, 3 Mar 2025 09:30:00 +0100",
    `Content-Type: multipart/mixed; boundary="${boundary}"`,
    "",
    `${part("Content-Type: text/html; charset=utf-8", html)}${attached.join("")}--${boundary}--`,
  ].join("\r\n");
}
