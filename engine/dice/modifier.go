package dice

// Op is how a [Test] compares a die with its number.
type Op uint8

// The comparisons. Never stands for a modifier that is absent.
const (
	Never Op = iota
	Equal
	Less
	AtMost
	More
	AtLeast
)

var opSigns = [...]string{Less: "<", AtMost: "<=", More: ">", AtLeast: ">="}

// Test picks out dice to reroll or to count, as the <3 in 2d6ro<3.
type Test struct {
	Op Op
	N  int64
}

func (t Test) passes(value int64) bool {
	switch t.Op {
	case Equal:
		return value == t.N
	case Less:
		return value < t.N
	case AtMost:
		return value <= t.N
	case More:
		return value > t.N
	case AtLeast:
		return value >= t.N
	}
	return false
}

// within narrows low..high to the values that pass. If none does, from > to.
func (t Test) within(low, high int64) (from, to int64) {
	switch {
	case t.Op == Equal:
		return max(low, t.N), min(high, t.N)
	case t.Op == Less && t.N > low:
		return low, min(high, t.N-1)
	case t.Op == AtMost:
		return low, min(high, t.N)
	case t.Op == More && t.N < high:
		return max(low, t.N+1), high
	case t.Op == AtLeast:
		return max(low, t.N), high
	}
	return 1, 0
}

// count says how many values in low..high pass.
func (t Test) count(low, high int64) int64 {
	if from, to := t.within(low, high); from <= to {
		return to - from + 1
	}
	return 0
}

func (t Test) notation() string { return opSigns[t.Op] + operand(t.N) }

// KeepMode says which dice of a pool count.
type KeepMode uint8

// The ways to keep or drop dice.
const (
	KeepAll KeepMode = iota
	KeepHighest
	KeepLowest
	DropHighest
	DropLowest
)

var keepSigns = [...]string{KeepHighest: "kh", KeepLowest: "kl", DropHighest: "dh", DropLowest: "dl"}

// Keep is the kh3 in 4d6kh3. An N beyond the size of the pool means all of it.
type Keep struct {
	Mode KeepMode
	N    int64
}

// of says how many of count dice are kept, and whether they are the highest.
func (k Keep) of(count int64) (kept int64, highest bool) {
	n := min(k.N, count)
	switch k.Mode {
	case KeepHighest, KeepLowest:
		return n, k.Mode == KeepHighest
	case DropHighest, DropLowest:
		return count - n, k.Mode == DropLowest
	}
	return count, true
}
