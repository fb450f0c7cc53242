// The GM's summary: a column for each character, and as many to a page as can be read.
#import "style.typ": *
#show: printed.with(data.name + ": the party", flipped: true)
#set text(size: 9pt)

#for (page, party) in data.party.chunks(8).enumerate() {
  if page > 0 { pagebreak() }
  block(below: 8pt, headline(data.name))
  let best(row) = calc.max(..data.party.map(member => member.ranks.at(row)))
  let name(member) = text(size: if member.name.clusters().len() > 30 { 7pt } else { 10.5pt }, strong(member.name))
  let sheet = table(
    columns: (28mm,) + (1fr,) * party.len(), inset: (x: 3pt, y: 3.5pt), stroke: (x, y) => (bottom: 0.4pt + rule),
    fill: (x, y) => if calc.odd(x) { tint },
    table.header([], ..party.map(name)),
    ..data.facts.enumerate().map(((row, label)) => (quiet(label), ..party.map(member => [#member.facts.at(row)]))).flatten(),
    ..data.skills.enumerate().map(((row, label)) => (quiet(label), ..party.map(member => {
      let pool = member.pools.at(row)
      if member.ranks.at(row) == best(row) { text(fill: ember, strong(pool + " •")) } else { pool }
    }))).flatten(),
  )
  // Shrunk if need be, so that a party is always on one page.
  block(height: 1fr, layout(room => {
    let needed = measure(block(width: room.width, sheet)).height
    let factor = calc.min(1, room.height / needed)
    scale(factor * 100%, origin: top + left, reflow: true, box(width: room.width / factor, sheet))
  }))
  quiet[Skills show dice and Keep, before an Instinct. A dot marks the best rank in the party.]
}
