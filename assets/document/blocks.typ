// Turns the nodes of lib/formats/document/typst-data.ts into content.
// Typst hashes all that a function captures, so none may capture the blocks: time would grow with their square.
#import "formula.typ": render-formula

#let data = json(bytes(sys.inputs.design))
#let accent = rgb(data.color)
#let tint = accent.lighten(95%)
#let muted = rgb("#59636e")
#let hairline = 0.5pt + rgb("#d1d9e0")

// Chinese, Japanese and Korean draw some shared signs differently.
#let fonts-for(lang) = {
  let preferred = (ja: "Noto Sans JP", ko: "Noto Sans KR").at(lang, default: none)
  if preferred == none { data.fonts } else { (data.fonts.first(), preferred, ..data.fonts.slice(1)) }
}

#let in-script(node, body) = {
  set text(lang: node.lang, font: fonts-for(node.lang)) if "lang" in node
  set text(dir: if node.rtl { rtl } else { ltr }) if "rtl" in node
  body
}

#let render-text(run) = {
  // An empty box is a place to break that adds nothing to copied text.
  let body = if "code" in run { run.text.map(piece => raw(piece)) } else { run.text.map(piece => [#piece]) }.join(box())
  if "code" in run { body = highlight(fill: rgb("#eff1f3"), extent: 1pt, radius: 2pt, top-edge: 0.95em, bottom-edge: -0.3em, body) }
  if "bold" in run { body = strong(body) }
  if "italic" in run { body = emph(body) }
  if "strike" in run { body = strike(body) }
  if "link" in run { body = link(run.link, underline(offset: 2pt, text(fill: accent, body))) }
  body
}

#let render-runs(runs, render-note: none) = [#for run in runs {
  if run.type == "text" {
    render-text(run)
  } else if run.type == "break" {
    linebreak()
  } else if run.type == "formula" {
    render-formula(run, false)
  } else if run.type == "tab" {
    box(width: 2em)
  } else if run.isFirst {
    footnote(render-note(run.blocks))
  } else {
    super(str(run.number))
  }
}]

#let render-table(node, runs) = {
  let alignments = (start: start, left: left, center: center, right: right)
  let cell(line) = in-script(line, runs(line.runs))
  set text(size: node.fontSize * 1pt)
  set par(leading: 0.35em)
  // A row stays on one page, unless it is so long that it might not fit on any.
  let widths = node.widths
  let body-row(row) = {
    let is-long = row.zip(widths).any(((line, width)) => {
      line.runs.map(run => if "text" in run { run.text.map(str.len).sum() } else { width / 4 }).sum(default: 0) > 4 * width
    })
    row.map(line => table.cell(breakable: is-long, cell(line)))
  }
  block(spacing: 1.6em, table(
    columns: node.widths.map(width => width * 1fr),
    align: node.alignments.map(name => alignments.at(name)),
    inset: (x: node.padding * 1pt, y: 5.5pt),
    stroke: (x: none, y: hairline),
    fill: (_, row) => if row == 0 { accent } else if calc.even(row) { tint },
    table.header(..node.rows.first().map(line => text(fill: white, weight: "bold", {
      show underline: it => { show text: set text(fill: white); it }
      set highlight(fill: none)
      cell(line)
    }))),
    ..node.rows.slice(1).map(body-row).flatten(),
  ))
}

#let render-list(node, blocks) = {
  let item(it) = {
    set par(spacing: 0.7em)
    blocks(it.blocks)
  }
  let box-of(it) = text(font: "Noto Sans Symbols 2", if it.checked { "☑" } else { "☐" })
  if node.items.any(it => "checked" in it) {
    let markers = node.items.enumerate().map(((index, it)) => {
      if "checked" in it { box-of(it) } else if "start" in node [#(node.start + index).] else [•]
    })
    enum(numbering: number => markers.at(number - 1), tight: false, ..node.items.map(item))
  } else if "start" in node {
    enum(start: node.start, tight: false, ..node.items.map(item))
  } else {
    list(tight: false, ..node.items.map(item))
  }
}

#let render-blocks(nodes, in-note: false) = [#for (index, node) in nodes.enumerate() {
  let runs = render-runs.with(render-note: render-blocks.with(in-note: true))
  in-script(node, if node.type == "paragraph" {
    // A footnote's first paragraph shares the line of its number.
    if in-note and index == 0 { runs(node.runs) } else { par(runs(node.runs)) }
  } else if node.type == "heading" {
    show heading: set block(width: 100%)
    heading(level: node.level, runs(node.runs))
  } else if node.type == "list" {
    block(width: 100%, render-list(node, render-blocks))
  } else if node.type == "quote" {
    let side = if node.rtl { "right" } else { "left" }
    set text(fill: muted)
    show quote: it => block(width: 100%, inset: ((side): 12pt, y: 3pt), stroke: ((side): 2.5pt + accent.lighten(55%)), it.body)
    quote(block: true, render-blocks(node.blocks))
  } else if node.type == "code" {
    show regex("\\S{40,}"): word => word.text.clusters().chunks(4).map(array.join).join(box())
    raw(node.text, block: true, tab-size: 4, lang: if node.language != "" { node.language })
  } else if node.type == "formula" {
    render-formula(node, true)
  } else if node.type == "table" {
    render-table(node, runs)
  } else if node.type == "figure" {
    let has-caption = node.caption != ""
    figure(
      image(node.file, width: node.width * 1pt, alt: if has-caption { node.caption }),
      caption: if has-caption { runs(node.runs) },
      numbering: none,
    )
  } else {
    block(spacing: 1.6em, line(length: 100%, stroke: hairline))
  })
}]
