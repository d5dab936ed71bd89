// Turns the nodes of lib/formats/document/formula.ts into math. Their strings are shown, never evaluated.
#let styles = (
  normal: math.upright,
  italic: math.italic,
  bold: body => math.bold(math.upright(body)),
  bold-italic: math.bold,
  double-struck: math.bb,
  script: math.cal,
  fraktur: math.frak,
  sans-serif: math.sans,
  monospace: math.mono,
)
#let sign(text) = if text == "" { none } else if text.clusters().len() == 1 [#symbol(text)] else [#text]
#let accents = ("ˉ": "\u{304}", "ˊ": "\u{301}", "ˋ": "\u{300}")

#let accent(base, mark, is-below) = {
  if mark == "‾" {
    if is-below { math.underline(base) } else { math.overline(base) }
  } else if mark == "⏟" {
    math.underbrace(base)
  } else if mark == "⏞" {
    math.overbrace(base)
  } else if is-below or mark.codepoints().len() != 1 {
    math.attach(math.limits(base), ..((if is-below { "b" } else { "t" }): sign(mark)))
  } else {
    math.accent(base, accents.at(mark, default: mark))
  }
}

#let lay-out(node) = {
  let kind = node.kind
  let (base, above, below, index) = (none,) * 4
  if "base" in node { base = lay-out(node.base) }
  if "above" in node { above = lay-out(node.above) }
  if "below" in node { below = lay-out(node.below) }
  if "index" in node { index = lay-out(node.index) }
  if kind == "row" {
    [#for item in node.items { lay-out(item) }]
  } else if "text" in node {
    let body = if kind == "sign" { sign(node.text) } else if kind == "name" { math.op(node.text) } else [#node.text]
    styles.at(node.at("style", default: ""), default: body => body)(body)
  } else if kind == "space" {
    h(node.ems * 1em)
  } else if kind == "fraction" {
    if node.hasBar { math.frac(above, below) } else { math.vec(delim: none, above, below) }
  } else if kind == "root" {
    math.root(index, base)
  } else if kind == "scripts" {
    // A prime is drawn raised already.
    if node.at("above", default: (:)).at("text", default: "") == "′" {
      math.attach(base, tr: math.primes(1), b: below)
    } else {
      math.attach(if node.isStacked { math.limits(base) } else { math.scripts(base) }, t: above, b: below)
    }
  } else if kind == "accent" {
    accent(base, node.mark, node.isBelow)
  } else if kind == "fenced" {
    math.lr([#sign(node.open)#base#sign(node.close)])
  } else if kind == "box" {
    box(stroke: 0.5pt, inset: (x: 0.3em), outset: (y: 0.3em), math.equation(math.display(base)))
  } else if kind == "cancel" {
    math.cancel(base)
  } else {
    let rows = ()
    for cells in node.rows { rows.push(for cell in cells { (lay-out(cell),) }) }
    if node.align == "alternate" {
      math.mat(delim: none, row-gap: 0.6em, ..rows.map(cells => (cells.map(math.display).join($&$.body),)))
    } else {
      math.mat(delim: none, column-gap: 1em, align: if node.align == "left" { left } else { center }, ..rows)
    }
  }
}

#let render-formula(node, is-display) = {
  let equation = math.equation(block: is-display, alt: node.tex, lay-out(node.formula))
  if not is-display { return equation }
  layout(room => {
    let width = measure(equation).width
    if width <= room.width { return block(width: 100%, equation) }
    scale(room.width / width * 100%, reflow: true, block(width: width, equation))
  })
}
