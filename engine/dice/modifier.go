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
	n := min(max(t.N, low-1), high+1)
	switch t.Op {
	case Equal:
		return max(low, n), min(high, n)
	case Less:
		return low, n - 1
	case AtMost:
		return low, min(high, n)
	case More:
		return n + 1, high
	case AtLeast:
		return max(low, n), high
	}
	return low, low - 1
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
