package trial

import (
	"cmp"
	"math"
	"slices"
)

const (
	maxField    = 256 // the most candidates that are all tried
	landmarks   = 32  // how many are tried of a longer stretch, to narrow it
	firstHeat   = 100 // trials
	heatGrowth  = 4
	finalists   = 4
	neighbours  = 2 // on each side of the best
	doubtErrors = 3 // a candidate drops out when it is behind by this many standard errors
)

// A Search looks among numbered candidates for the one whose probability is
// nearest to a goal.
//
// It assumes no order in their probabilities, since a rule that rounds makes a
// sawtooth of them. Instead they race: all get a few trials, those that are
// clearly behind drop out, and the rest get more.
type Search struct {
	Candidates int
	Goal       float64
	Trials     int64 // for the best and its neighbours
	// Try plays a candidate's first trials, and counts those that met the condition.
	Try func(candidate int, trials int64) (hits int64, err error)

	probes map[int]Probe
}

// A Probe is what is known of one candidate.
type Probe struct {
	Candidate    int
	Hits, Trials int64
}

// Run returns the best candidate among its neighbours, and its index there. If
// Try fails, it returns the error with the best that it knew of, if any.
func (s *Search) Run() (probes []Probe, best int, err error) {
	s.probes = map[int]Probe{}
	leader, err := s.seek()
	if err != nil {
		leader = s.leaderSoFar()
	}
	for _, c := range s.around(leader) {
		if p, ok := s.probes[c]; ok {
			if c == leader {
				best = len(probes)
			}
			probes = append(probes, p)
		}
	}
	return probes, best, err
}

func (s *Search) seek() (int, error) {
	field, err := s.narrow()
	if err != nil {
		return 0, err
	}
	for trials := int64(firstHeat); trials < s.Trials/2; trials *= heatGrowth {
		if err := s.try(field, trials); err != nil {
			return 0, err
		}
		// The cap keeps each heat's cost alike where many candidates tie.
		field = s.contenders(field, max(finalists, int(s.Trials/trials)))
	}
	// The winner must also beat its neighbours, which may have dropped out by bad luck.
	for leader := -1; ; {
		if err := s.try(field, s.Trials); err != nil {
			return 0, err
		}
		next := slices.MinFunc(field, s.compare)
		if next == leader || leader >= 0 && s.miss(next) == s.miss(leader) && !s.crosses(next, 1) {
			return leader, nil
		}
		leader, field = next, s.around(next)
	}
}

// narrow cuts a long range down to a stretch that can be tried whole: one where
// the probability crosses the goal, or else comes nearest.
func (s *Search) narrow() ([]int, error) {
	low, high := 0, s.Candidates-1
	for high-low >= maxField {
		stride := (high - low + landmarks - 1) / landmarks
		marks := append(every(low, high-1, stride), high)
		if err := s.try(marks, min(s.Trials, firstHeat*heatGrowth)); err != nil {
			return nil, err
		}
		crossings := slices.DeleteFunc(slices.Clone(marks), func(c int) bool { return !s.crosses(c, stride) })
		if len(crossings) > 0 {
			marks = crossings
		}
		centre := slices.MinFunc(marks, s.compare)
		low, high = max(low, centre-2*stride), min(high, centre+2*stride)
	}
	return every(low, high, 1), nil
}

func every(low, high, stride int) (candidates []int) {
	for c := low; c <= high; c += stride {
		candidates = append(candidates, c)
	}
	return candidates
}

func (s *Search) around(c int) []int {
	return every(max(c-neighbours, 0), min(c+neighbours, s.Candidates-1), 1)
}

func (s *Search) try(field []int, trials int64) error {
	for _, c := range field {
		if s.probes[c].Trials < trials {
			hits, err := s.Try(c, trials)
			if err != nil {
				return err
			}
			s.probes[c] = Probe{c, hits, trials}
		}
	}
	return nil
}

// contenders are the best of the field that could still win, up to a limit.
func (s *Search) contenders(field []int, limit int) []int {
	doubt := func(c int) Estimate { return wilson(s.probes[c].Hits, s.probes[c].Trials, doubtErrors) }
	slices.SortFunc(field, s.compare)
	leader := doubt(field[0])
	worst := max(leader.High-s.Goal, s.Goal-leader.Low)
	field = slices.DeleteFunc(field, func(c int) bool {
		e := doubt(c)
		return e.Low-s.Goal > worst || s.Goal-e.High > worst
	})
	return field[:min(limit, len(field))]
}

// leaderSoFar is the best of the candidates that have had the most trials.
func (s *Search) leaderSoFar() int {
	var leader Probe
	for c, p := range s.probes {
		if p.Trials > leader.Trials || p.Trials == leader.Trials && s.compare(c, leader.Candidate) < 0 {
			leader = p
		}
	}
	return leader.Candidate
}

// compare puts the nearer candidate first. Of two alike, the one on the brink
// of the goal tells a GM more.
func (s *Search) compare(a, b int) int {
	brink := func(c int) int {
		if s.crosses(c, 1) {
			return 0
		}
		return 1
	}
	return cmp.Or(cmp.Compare(s.miss(a), s.miss(b)), brink(a)-brink(b), a-b)
}

func (s *Search) offset(c int) float64 {
	return float64(s.probes[c].Hits)/float64(s.probes[c].Trials) - s.Goal
}

func (s *Search) miss(c int) float64 { return math.Abs(s.offset(c)) }

// crosses reports whether c and a candidate one stride away lie on different sides of the goal.
func (s *Search) crosses(c, stride int) bool {
	return slices.ContainsFunc([]int{c - stride, min(c+stride, s.Candidates-1)}, func(other int) bool {
		_, tried := s.probes[other]
		return tried && cmp.Compare(s.offset(c), 0) != cmp.Compare(s.offset(other), 0)
	})
}
