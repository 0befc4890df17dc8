package interp

import "mook/lang"

func (s *Session) experiment(at *lang.Experiment) error { return lang.Errorf(at, "not built yet") }

func (s *Session) replay(at *lang.Command) error { return lang.Errorf(at, "not built yet") }

func (s *Session) export(at *lang.Command) error { return lang.Errorf(at, "not built yet") }

// How to build on the core (delete this note):
//   - s.now.program has Round, Value(s.names(), expr) for measures (rule.Effects&ir.Edits),
//     Assignment for a sweep's field or let, and Fill(names, member, inits, true) for `fresh`
//     (Member.Inits are the rolled fields; skip one whose cell no longer equals Was).
//   - s.terms(), s.vetSides, s.revealSeed, s.evaluate, s.spend, positioned(err, at); s.checking != nil under `mook check`.
//   - s.aside(f) runs f muted and rolls everything back: use s.toggle / switched + s.apply for compare, and
//     s.declare with a parsed `house TARGET = VALUE` for a sweep's constant or cell.
//   - code := vm.Compile(&s.world, optimize.Entries(&s.world, round, measures…)...), which assumes the state as it is now.
//     Each worker: vm.New(ctx, code, world with State and Heap cloned); a trial copies the state into m.State,
//     sets m.Rand (or m.Dice, for paired streams), m.Allow, m.Resolve(0, terms), m.Run(i); Heap.Release(mark) if Since(mark) is large.
//   - s.fight / s.drive play narrated on the live battle from s.now.dice.rand, for replay; s.now.story.lines(), s.field() for export.
