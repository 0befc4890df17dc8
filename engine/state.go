package engine

// A State is a whole battle as one flat vector: a header, and then a record
// for each side and combatant. A record is referred to by the index of its
// first cell, and 0 refers to nobody. The engine knows only the cells named
// here; a rulebook's fields follow them.
type State []int64

// The header's cells.
const (
	Rounds    = iota + 1 // rounds begun
	Open                 // a round has begun and not ended
	Over                 // an objective was met, or at most one side is left
	Winner               // a side, or nobody
	Decided              // an objective fixed Over and Winner
	Contested            // two sides have had members
	AllFighting
	allWaiting
	sidesLeft
	sidesSum // of the sides left, which names the last one without a search
	HeaderSize
)

// The first cells of a record. Every record has a kind. A combatant's next two
// cells are its side and status, and a side's count its members.
const (
	KindCell     = 0
	SideCell     = 1
	StatusCell   = 2
	FightingCell = 1
	standingCell = 2 // fighting or waiting
	RecordStart  = 3
)

// The two statuses that keep a side in the battle.
const (
	Fighting = iota
	Waiting
)

// NewState is an empty field.
func NewState() State {
	s := make(State, HeaderSize)
	s.settle()
	return s
}

// Enlist counts a new combatant, whose side and status are set.
func (s State) Enlist(combatant int64) {
	s.count(combatant, 1)
	s.settle()
}

// Stand sets a combatant's SideCell or StatusCell. The counts follow along, so
// that asking whether the battle is over costs nothing.
func (s State) Stand(combatant, cell, value int64) {
	s.count(combatant, -1)
	s[combatant+cell] = value
	s.Enlist(combatant)
}

// End meets an objective. With nobody as the winner it is a draw.
func (s State) End(winner int64) {
	s[Decided], s[Over], s[Winner] = 1, 1, winner
}

// AnyWaiting reports whether reinforcements are still to come.
func (s State) AnyWaiting() bool { return s[allWaiting] > 0 }

func (s State) count(combatant, change int64) {
	side := s[combatant+SideCell]
	switch s[combatant+StatusCell] {
	case Fighting:
		s[AllFighting] += change
		s[side+FightingCell] += change
	case Waiting:
		s[allWaiting] += change
	default:
		return
	}
	before := s[side+standingCell]
	s[side+standingCell] += change
	if before == 0 || before+change == 0 {
		s[sidesLeft] += change
		s[sidesSum] += change * side
	}
}

func (s State) settle() {
	switch {
	case s[Decided] != 0:
	case s[sidesLeft] > 1:
		s[Over], s[Winner], s[Contested] = 0, 0, 1
	default:
		s[Over], s[Winner] = 1, s[sidesSum]
	}
}
