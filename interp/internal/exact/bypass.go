package exact

import "mook/engine"

// A stop is passed through once it has been reached this often, has branched at
// most this widely, and if it is at most this many rolls after the last moment.
const (
	fairTrial = 200
	narrow    = 4
	maxPassed = 2
)

// traffic is what has been seen of a stop so far.
type traffic struct {
	arrivals int
	merges   int // arrivals at a moment that was known already
	widest   int // the most branches from one of its moments
}

// isByway reports whether paths hardly ever merge here, as at a Save that one
// row of a table calls for. Keeping its moments would only lengthen every round's work.
func (t traffic) isByway() bool {
	return t.arrivals >= fairTrial && 4*t.merges < t.arrivals && 0 < t.widest && t.widest <= narrow
}

// arrive adds the moment at which the machine stands, or for a byway those that follow it.
func (x *explorer) arrive(at *stop, next *engine.Branches, p float64, depth int) error {
	if at.isByway() && depth < maxPassed {
		outer := x.values
		x.values = x.passed[depth]
		err := x.branchFrom(x.decode(x.encode(at)), next, p, depth+1)
		x.values, x.passed[depth] = outer, x.values
		return err
	}
	known := next.Known()
	err := next.Add(x.encode(at), at.stage, p)
	if at.arrivals++; next.Known() == known {
		at.merges++
	}
	return err
}
