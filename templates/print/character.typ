// A character's sheet. With no name, it is the blank one.
#import "style.typ": *
#show: printed.with(if data.name == "" { "Emberwatch character sheet" } else { data.name })

#let blank = data.name == ""
#let skill-pad = if sys.inputs.paper == "a4" { 3.9pt } else { 3.1pt }
#let beside = (left + horizon, left + horizon, center + horizon)

#grid(
  columns: (auto, 1fr, 52mm), column-gutter: (if data.portrait == none { 0pt } else { 8pt }, 10pt), align: horizon,
  if data.portrait != none { box(radius: 50%, clip: true, stroke: 1pt + ember, image(bytes(data.portrait), width: 17mm, alt: "Portrait")) },
  if blank {
    rows((auto, 1fr, auto, 1fr), (), (quiet[Name], table.cell(colspan: 3)[], quiet[Species], [], quiet[Size], []), pad: 6pt)
  } else {
    stack(spacing: 7pt, headline(data.name), text(fill: muted, size: 10pt, data.about))
  },
  tiles(data.progress),
)

#v(8pt)
#grid(columns: (1fr, 1fr), column-gutter: 14pt, ..data.gauges.map(gauge => [
  = #gauge.name #h(1fr) #text(font: text-fonts, fill: ink, gauge.left)
  #boxes(gauge.boxes, struck: gauge.struck)

  #quiet(gauge.note)
]))

= Instincts
#tiles(data.instincts)

#v(8pt)
#fitted(grid(
  columns: (62mm, 1fr), column-gutter: 14pt,
  [
    = Core skills
    #rows((1fr, auto, auto, auto), ([], [Rank], [Dice], [Keep]), align: (..beside, center + horizon), pad: skill-pad,
      data.core.map(skill => (skill.name, pips(skill.rank, data.max_rank), skill.dice, strong[#skill.keep])))
    = Martial and Magic skills
    #rows((1fr, auto), (), data.trained.map(skill => (skill.name, pips(skill.rank, data.max_rank))), pad: skill-pad)
  ],
  [
    = Movement, in feet
    #tiles(data.movement)
    = Attacks
    #let widths = if blank { (18mm, 9mm, 9mm) } else { (auto,) * 3 }
    #rows((1.2fr, ..widths, 1.5fr), ([], [Skill], [Dice], [Keep], []), align: (..beside, center + horizon, left + horizon),
      data.attacks.map(attack => (strong(attack.name), attack.skill, attack.dice, strong[#attack.keep], quiet(attack.about)))
        + range(if blank { 5 } else { 1 }).map(_ => (box(height: 7pt), [], [], [], [])))
    #for (title, words, lines) in data.summaries {
      heading(title)
      if blank { writing-lines(lines) } else { words }
    }
  ],
))

#block(width: 100%, inset: 6pt, radius: 3pt, fill: tint, text(size: 8pt)[
  *To roll:* take the skill’s dice and an Instinct’s. Each 6 adds one to your Keep. Add up that many of the highest. \
  *Difficulties:* #data.difficulties
])

#if blank [
  #pagebreak()
  #for chapter in data.chapters [
    = #chapter.title
    #writing-lines(12)
  ]
] else if data.chapters.len() > 0 [
  #pagebreak()
  #columns(2, gutter: 16pt, for chapter in data.chapters {
    heading(chapter.title)
    for thing in chapter.entries { entry(thing) }
  })
]
