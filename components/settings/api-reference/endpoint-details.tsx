import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { CopyButton } from "@/components/ui/copy-button";
import { type Content, curlCommand, describeField, type Endpoint, listFields, type SchemaField } from "./openapi";

const methodTones: Record<string, Tone> = {
  GET: "info",
  POST: "success",
  PUT: "warning",
  PATCH: "warning",
  DELETE: "danger",
};

const withCode = (note: string) =>
  note.split(/`([^`]+)`/).map((part, index) =>
    index % 2 ? (
      <code key={index} className="font-mono text-xs">
        {part}
      </code>
    ) : (
      part
    ),
  );

function Fields({ title, fields, isInput }: { title: string; fields: SchemaField[]; isInput?: boolean }) {
  return (
    <div>
      <h3 className="eyebrow mb-1">{title}</h3>
      <dl className="divide-y divide-line text-[0.8125rem]">
        {fields.map(({ name, type, isRequired, note }) => (
          <div key={name} className="wrap-anywhere grid gap-x-4 py-1.5 sm:grid-cols-[2fr_3fr]">
            <dt className="font-mono text-xs leading-5">
              {name} {isInput && isRequired && <span className="font-sans text-warning">required</span>}
            </dt>
            <dd>
              <span className="font-mono text-muted text-xs">{type}</span>
              {note && <p>{withCode(note)}</p>}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function describeContent(label: string, content: Content = {}) {
  const title = [label, Object.keys(content).join(", ")].filter(Boolean).join(" · ");
  return { title, fields: listFields(content["application/json"]?.schema ?? {}) };
}

function Explanation({ endpoint }: { endpoint: Endpoint }) {
  const { security, parameters = [], requestBody, responses } = endpoint;
  const [scope] = security.at(-1)?.apiKey ?? [];
  const command = curlCommand(endpoint, location.origin);
  const fields = parameters.map(({ name, schema, required, description = schema?.description }) =>
    describeField(name, { ...schema, description }, required),
  );
  return (
    <div className="space-y-4 border-line border-t px-4 py-4">
      {scope && (
        <p className="text-[0.8125rem]">
          The key needs the scope <Badge>{scope}</Badge>
        </p>
      )}
      <div className="flex items-start gap-2 rounded-lg bg-sunken p-3">
        <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap font-mono text-xs">{command}</pre>
        <CopyButton text={command} label="Copy the command" />
      </div>
      {fields.length > 0 && <Fields title="Parameters" fields={fields} isInput />}
      {requestBody && <Fields {...describeContent("Body", requestBody.content)} isInput />}
      {Object.entries(responses)
        .filter(([status]) => /^[23]/.test(status))
        .map(([status, { content }]) => (
          <Fields key={status} {...describeContent(`Answer ${status}`, content)} />
        ))}
    </div>
  );
}

export function EndpointDetails({ endpoint }: { endpoint: Endpoint }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details className="group" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary className="flex cursor-pointer list-none items-start gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-hover">
        <Badge tone={methodTones[endpoint.method]} className="w-16 shrink-0 justify-center font-mono">
          {endpoint.method}
        </Badge>
        <span className="wrap-anywhere min-w-0 flex-1">
          <span className="block font-mono text-[0.8125rem]">{endpoint.path}</span>
          <span className="block text-[0.8125rem] text-muted">{endpoint.summary}</span>
        </span>
        <ChevronRight className="mt-0.5 shrink-0 text-muted transition-transform group-open:rotate-90" />
      </summary>
      {isOpen && <Explanation endpoint={endpoint} />}
    </details>
  );
}
