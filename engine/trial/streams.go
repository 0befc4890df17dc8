package trial

import "mook/engine/dice"

const streamBits = 10

// Streams are one trial's dice, kept apart by what they are rolled for. When a
// house rule adds or drops a roll, every other roll then still falls as it did,
// and the two battles stay alike for longer.
//
// Keys that land in one slot share its stream, which pairs them less well but
// is just as random.
type Streams struct {
	trial dice.Rand
	epoch uint64 // counts trials; a slot from an earlier one is stale
	slots [1 << streamBits]struct {
		epoch uint64
		rand  dice.Rand
	}
}

// Begin starts a trial, whose every stream is forked from the one given.
func (s *Streams) Begin(trial dice.Rand) {
	s.trial = trial
	s.epoch++
}

// For is the stream of one kind of roll.
func (s *Streams) For(key uint64) *dice.Rand {
	const scatter = 0x9e3779b97f4a7c15
	i := key * scatter >> (64 - streamBits)
	slot := &s.slots[i]
	if slot.epoch != s.epoch {
		slot.epoch, slot.rand = s.epoch, s.trial.Fork(i)
	}
	return &slot.rand
}
