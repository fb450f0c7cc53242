"""How a fight will go, found by playing it thousands of times.

fighters     sheets and enemies, reduced to the figures that a fight uses
forecasts    `forecast`, the way in, and what it answers
draws        rolls, drawn from the exact odds
bodies       HP, Soak and Conditions in every fight at once
playing      initiative, rounds and turns
tactics      what each fighter does with an Action
suggestions  finding a group of a given danger
threat       what one round of an enemy's attacks does to one character
tuning       fitting the bestiary to each level

`draws`, `bodies`, `playing` and `tactics` need numpy, so they are imported only when a forecast is made.
"""
