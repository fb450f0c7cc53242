// Spell and Talent cards of poker size, to cut out. Text that does not fit goes on to a further card.
#import "style.typ": *
#show: printed.with(data.name + ": cards")

#let (width, height, margin) = (63mm, 82mm, 4mm)

#let face(card, words, continued) = {
  set text(size: 9.5pt)
  text(size: 7pt, fill: ember, card.kind + if continued { ", continued" })
  block(above: 5pt, below: 6pt, display(if card.name.clusters().len() > 40 { 7.5pt } else { 11pt }, card.name))
  if not continued { quiet(card.about) }
  line(length: 100%, stroke: 0.6pt + ember)
  written(words.join())
}

#let faces(card) = {
  let words = card.text.matches(regex("\S{1,30}\s*|\s+")).map(found => found.text)
  let made = ()
  while words.len() > 0 or made.len() == 0 {
    let fits(count) = measure(block(width: width - 2 * margin, face(card, words.slice(0, count), made.len() > 0))).height <= height - 2 * margin
    let (low, high) = (calc.min(1, words.len()), calc.min(words.len(), 400))
    if fits(high) { low = high }
    while low < high {
      let middle = calc.ceil((low + high) / 2)
      if fits(middle) { low = middle } else { high = middle - 1 }
    }
    made.push(face(card, words.slice(0, low), made.len() > 0))
    words = words.slice(low)
  }
  made
}

#context align(center, grid(
  columns: (width,) * 3, align: left, stroke: (paint: rule, thickness: 0.5pt, dash: "dashed"),
  ..data.cards.map(faces).flatten().map(body => block(width: width, height: height, inset: margin, breakable: false, body)),
))
