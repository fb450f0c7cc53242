// The look and the parts that every printed page shares.

#let data = json(bytes(sys.inputs.data))

#let ember = rgb("#a83a0b")
#let ink = rgb("#2a1f19")
#let muted = rgb("#695849")
#let rule = rgb("#c9b89e")
#let tint = rgb("#faf3e6")

#let text-fonts = ("Source Sans 3", "Kurinto Sans", "Kurinto Sans JP", "Kurinto Sans SC", "Kurinto Sans TC", "Kurinto Sans KR")
#let name-faces = json(bytes(sys.inputs.faces))

// A name is set in the first face that has all of its letters.
#let display(size, body, fill: ink) = {
  let letters = if type(body) == str { body.codepoints() } else { () }
  let whole = name-faces.find(((face, lacking)) => letters.all(letter => letter not in lacking))
  text(font: if whole == none { text-fonts } else { (whole.first(), ..text-fonts) }, size: size, weight: 700, fill: fill, body)
}

// A user's text. Each paragraph runs in the direction of its first letter.
#let written(words) = {
  let right-to-left = "[\\p{Hebrew}\\p{Arabic}\\p{Syriac}\\p{Thaana}]"
  if type(words) != str or not words.contains(regex(right-to-left)) { return words }
  for line in words.split("\n") {
    let direction = if line.contains(regex("^\\P{L}*" + right-to-left)) { rtl } else { ltr }
    block(width: 100%, spacing: 0.5em, { set text(dir: direction); align(start, par(if line == "" { " " } else { line })) })
  }
}
#let quiet(body) = text(size: 0.88em, fill: muted, body)

#let printed(title, game: "Emberwatch", flipped: false, body) = {
  set document(title: title)
  set text(font: text-fonts, size: 9pt, fill: ink, ligatures: false)
  set par(leading: 0.5em, spacing: 0.75em)
  set page(paper: sys.inputs.paper, flipped: flipped, margin: (x: 12mm, top: 12mm, bottom: 16mm), footer: context {
    set text(size: 7pt, fill: muted)
    [#game · an unofficial sheet]
    if sys.inputs.missing != "" [ · No font has these characters, which print as boxes: #sys.inputs.missing]
    h(1fr)
    counter(page).display("1 / 1", both: true)
  })
  // A word too long for its column may break anywhere.
  show regex("[\x{21}-\x{2FFF}]{18,}"): word => word.text.clusters().map(box).join()
  show heading: title => block(
    above: 1.25em, below: 0.6em, width: 100%, sticky: true, inset: (bottom: 3pt), stroke: (bottom: 0.7pt + ember),
    display(10pt, title.body, fill: ember),
  )
  body
}

// A name as large as fits.
#let headline(name) = {
  let length = name.clusters().len()
  display(if length > 60 { 11pt } else if length > 26 { 15pt } else { 22pt }, name)
}

#let pips(rank, most) = box(stack(dir: ltr, spacing: 1.4pt, ..range(calc.max(most, rank)).map(at => circle(
  radius: 2.6pt, stroke: 0.5pt + if at < rank { ember } else { muted }, fill: if at < rank { ember },
))))

// Boxes to pencil in, in fives. Those already lost are struck through.
#let boxes(total, struck: 0, size: 8.5pt) = {
  set par(leading: 3pt)
  let one(at) = box(width: size, height: size, radius: 1pt, stroke: 0.5pt + muted,
    if at < struck { place(line(start: (0%, 100%), end: (100%, 0%), stroke: 0.5pt + muted)) })
  for five in range(total).chunks(5) { box(five.map(one).join(h(1.2pt))); h(4pt, weak: true) }
}

#let tile(label, value) = block(width: 100%, inset: (x: 2pt, y: 5pt), radius: 3pt, fill: tint, stroke: 0.5pt + rule, align(center,
  stack(spacing: 4pt, text(size: 7pt, fill: muted, label), box(height: 10pt, text(size: 15pt, weight: 700, [#value]))),
))
#let tiles(pairs, columns: none) = grid(
  columns: (1fr,) * if columns == none { pairs.len() } else { columns }, gutter: 4pt, ..pairs.map(pair => tile(..pair)),
)

#let rows(columns, header, cells, align: left + horizon, pad: 3.4pt) = table(
  columns: columns, align: align, inset: (x: 2.5pt, y: pad), stroke: (x, y) => (bottom: 0.4pt + rule),
  ..if header.len() > 0 { (table.header(..header.map(quiet)),) },
  ..cells.flatten().map(cell => [#cell]),
)

#let writing-lines(count) = stack(..range(count).map(_ => block(width: 100%, height: 15pt, stroke: (bottom: 0.4pt + rule))))

// A named thing with its small print and its description.
#let entry(thing) = block(below: 0.95em, {
  block(sticky: thing.text != "", below: 0.5em, [#strong(thing.name) #h(2pt) #quiet(thing.about)])
  written(thing.text)
})

// Fills the rest of the page, with the body shrunk no more than it takes to fit.
#let fitted(body) = block(height: 1fr, width: 100%, layout(room => {
  let at(factor) = block(width: room.width / factor, body)
  let fits(factor) = measure(at(factor)).height * factor <= room.height
  // A wider block is no taller, so this much fits. Each further try lays the page out again.
  let (low, high) = (calc.clamp(room.height / measure(at(1)).height, 0.25, 1), 1)
  while high - low > 0.08 {
    let middle = (low + high) / 2
    if fits(middle) { low = middle } else { high = middle }
  }
  scale(low * 100%, origin: top + left, reflow: true, box(at(low)))
}))
