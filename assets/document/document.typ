// The page design. `data` is made by lib/formats/document/write-pdf.ts; its strings are shown, never evaluated.
#import "blocks.typ": accent, data, fonts-for, hairline, in-script, muted, render-blocks, render-runs, tint

#let margin = data.page.margin * 1pt
#let logo = data.at("logo", default: none)
#let lang = data.at("lang", default: "en")

#set document(title: data.title)
// Without fallback, only the listed fonts are used, whatever else the machine has.
#set text(
  font: fonts-for(lang),
  fallback: false,
  size: 10.5pt,
  fill: rgb("#1f2328"),
  lang: lang,
  dir: if data.rtl { rtl } else { ltr },
  top-edge: 0.8em,
  bottom-edge: -0.2em,
)
#set par(leading: 0.5em, spacing: 1.1em)
#set page(
  width: data.page.width * 1pt,
  height: data.page.height * 1pt,
  margin: margin,
  footer: {
    set text(size: 8.5pt, fill: muted)
    grid(
      columns: (1fr, auto),
      column-gutter: 2em,
      in-script(data.footerLine, render-runs(data.footerLine.runs)),
      text(dir: ltr, context counter(page).display("1 / 1", both: true)),
    )
  },
)

// Arabic is extracted as it was written only when each letter keeps its own glyph and place.
#show regex("\\p{Arabic}[\\p{Arabic}\\p{Mn}]*"): set text(ligatures: false, kerning: false)
#show title: set text(size: 24pt, weight: "bold", fill: accent)
#show title: set par(leading: 0.25em)
#show heading: set text(fill: accent, size: 10.5pt)
#show heading: set par(leading: 0.3em)
#show heading: set block(above: 18pt, below: 9pt)
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 1): set block(above: 26pt, below: 11pt)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 3): set text(size: 11.5pt)

#set list(indent: 4pt, body-indent: 8pt, spacing: 0.7em, marker: ([•], [–]).map(text.with(fill: accent)))
#set enum(indent: 2pt, body-indent: 6pt, spacing: 0.7em)
#show raw: set text(font: ("Noto Sans Mono", ..data.fonts), size: 1.1em, ligatures: false)
#show raw.where(block: true): set text(size: 8.5pt, dir: ltr)
#show raw.where(block: true): set block(width: 100%, fill: rgb("#f5f6f8"), inset: 9pt, radius: 3pt)
#show math.equation: set text(font: ("Noto Sans Math", ..data.fonts), weight: "regular", dir: ltr, top-edge: "bounds", bottom-edge: "bounds")
#show figure: set block(spacing: 1.6em)
#show figure.caption: set text(size: 9pt, fill: muted)
#set footnote.entry(separator: line(length: 30%, stroke: hairline), indent: 0pt)
#show outline.entry.where(level: 1): set text(weight: "bold")
#show outline.entry.where(level: 1): set block(above: 1em)
#set outline.entry(fill: text(fill: muted, weight: "regular", repeat(gap: 0.25em)[.]))

#if logo != none {
  block(below: 22pt, pdf.artifact(image(logo.file, width: logo.width * 1pt)))
}
#in-script(data.titleLine, block(
  width: 100%,
  below: 20pt,
  inset: (bottom: 12pt),
  stroke: (bottom: 1.5pt + accent),
  title(render-runs(data.titleLine.runs)),
))

#if data.contents != false {
  show footnote: none
  outline(title: data.contents, depth: 3, indent: 1.2em)
  pagebreak(weak: true)
}

#render-blocks(json(bytes(sys.inputs.blocks)))
