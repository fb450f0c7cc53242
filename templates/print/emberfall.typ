// An Emberfall party: a page for each member, then one for the pack and the deeds.
#import "style.typ": *
#show: printed.with(data.name, game: "Emberfall")

#set text(size: 10pt)

#for hero in data.members {
  grid(
    columns: (1fr, 70mm), column-gutter: 10pt, align: horizon,
    stack(spacing: 7pt, headline(hero.name), text(fill: muted, size: 10pt, hero.about)),
    tiles(hero.stats),
  )
  v(10pt)
  grid(columns: hero.gauges.map(_ => 1fr), column-gutter: 14pt, ..hero.gauges.map(((title, left, most)) => [
    = #title: #left of #most
    #boxes(most, struck: most - left, size: 10pt)
  ]))
  heading[In a fight]
  tiles(hero.fighting)
  v(10pt)
  grid(
    columns: (66mm, 1fr), column-gutter: 14pt,
    {
      heading[Talents]
      rows((1fr, auto, auto, auto), ([], [Stat], [Trained], [Roll]), align: (left, left, center, right),
        hero.talents.map(((name, stat, trained, bonus)) => (name, quiet(stat), pips(int(trained), 1), strong(bonus))))
      heading[Difficulties]
      rows((1fr, auto), (), data.difficulties)
      if hero.breaths.len() > 0 {
        heading[Last Breath]
        rows((1fr, auto), (), hero.breaths.map(((name, count)) => (name, boxes(data.last_breath.boxes, struck: count))))
        quiet[A plain d20 each turn while Down; from #data.last_breath.hold_on up is a hold. A 1 is two slips, and a 20 stands you up.]
      }
    },
    {
      for (title, entries) in hero.sections {
        heading(title)
        entries.map(entry).join()
      }
    },
  )
  // Notes take what room is left, and never a page of their own.
  block(height: 1fr, spacing: 0pt, inset: (top: 10pt), layout(room => {
    let notes = [
      = Notes
      #writing-lines(4)
    ]
    if measure(notes, width: room.width).height <= room.height { notes }
  }))
  pagebreak()
}

#headline(data.name)
#tiles(data.standing)
#v(10pt)
#grid(columns: (1fr, 1fr), column-gutter: 14pt, ..(("The pack", data.pack), ("Deeds", data.deeds)).map(((title, entries)) => {
  heading(title)
  entries.map(entry).join()
  writing-lines(20)
}))
