// The GM's summary: a column for each character, and as many to a page as can be read.
#import "style.typ": *
#show: printed.with(data.name + ": the party", flipped: true)
#set text(size: 9pt)

#for (page, party) in data.party.chunks(8).enumerate() {
  if page > 0 { pagebreak() }
  block(below: 8pt, headline(data.name))
  let leads(member, row) = {
    let ranks = data.party.map(other => other.ranks.at(row))
    member.ranks.at(row) == calc.max(..ranks) and ranks.dedup().len() > 1
  }
  let name(member) = text(size: if member.name.clusters().len() > 30 { 7pt } else { 10.5pt }, strong(member.name))
  let sheet = table(
    columns: (28mm,) + (1fr,) * party.len(), inset: (x: 3pt, y: if party.len() > 5 { 2.4pt } else { 3.5pt }), stroke: (x, y) => (bottom: 0.4pt + rule),
    fill: (x, y) => if calc.odd(x) { tint },
    table.header([], ..party.map(name)),
    ..data.facts.enumerate().map(((row, label)) => (quiet(label), ..party.map(member => [#member.facts.at(row)]))).flatten(),
    ..data.skills.enumerate().map(((row, label)) => (quiet(label), ..party.map(member => {
      let pool = member.pools.at(row)
      if leads(member, row) { text(fill: ember, strong(pool + " •")) } else { pool }
    }))).flatten(),
  )
  fitted(sheet)
  quiet[Skills show dice and Keep, before an Instinct. A dot marks the best rank in the party.]
}
