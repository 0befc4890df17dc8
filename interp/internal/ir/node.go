// Package ir is the typed intermediate form between the checker and the machine.
//
// Names are resolved, conversions are spelled out, and everything is an
// expression: one Node type with an Op and Args, so that a pass which cares
// about two operations can treat all the others alike. Arguments are evaluated
// left to right. A Node is never changed once it is built, so trees are shared freely.
package ir

import (
	"mook/interp/internal/arith"
	"mook/interp/internal/types"
	"mook/lang"
)

// An Op is what a node does. Its comment gives the Args and the fields that it uses.
type Op uint8

// The operations that the machine has instructions for.
const (
	Const Op = iota // N
	Get             // Var
	Let             // (value) Var, which lasts to the end of the Seq around it
	Set             // (value) Var
	Named           // the record of the cast member Name
	All             // the list of everyone of Kind

	Load       // (record) Field
	Store      // (record, value) Field
	Init       // as Store, for a combatant that is not yet enlisted
	Header     // the engine's cell N
	SetOpen    // (flag)
	NextRound  // counts a round
	End        // (winner) meets an objective
	Fighters   // (side) how many are fighting
	FirstEnemy // (combatant) its first fighting enemy of Kind

	Add // (a, b), to Max in the order of arith.Op
	Sub
	Mul
	FloorDiv
	CeilDiv
	Mod
	Min
	Max

	Eq // (a, b)
	Ne
	Lt
	Le
	Gt
	Ge
	Not // (flag)
	Is  // (record) Kind

	Cast   // (record) the same, if it is none or of Kind
	Within // (n) the same, if it is within Cases[0]; Name says what it is

	Seq    // (a, b, …) gives the last
	If     // (cond, then, else)
	Switch // (key, arm…, default): the first of Cases to hold the key picks the arm
	Block  // (body), which an Exit with the same Var leaves
	Exit   // (value) Var
	Loop   // (body) for ever
	For    // (list, body) Var
	Call   // (args…) Rule

	Roll // (dice, roller) Label
	Len  // (list)
	Item // (list, i), counted from 1
)

// The operations that the machine leaves to a Go function. Those up to Highest
// depend only on their arguments.
const (
	ToFraction Op = iota + Item + 1 // (n)
	Calculate                       // (x, y) fractions; N is one of + - * /
	Compare                         // (x, y) fractions; gives -1, 0 or 1
	Floor                           // (fraction)
	Ceil                            // (fraction)
	List                            // (items…)
	Range                           // (low, high) as a list
	Append                          // (list, item)
	Concat                          // (list, list)
	Replace                         // (list, i, item)
	Contains                        // (item, list)
	Format                          // (values…) as one text; N is a world.Voice
	Join                            // (texts, separator)
	Plain                           // (n) as dice
	Pool                            // (count, sides or faces, reroll, keep, success) as dice shaped like Shape
	JoinDice                        // (dice, dice); N is an arith.Op
	Highest                         // (dice)

	Say     // (text)
	Heading // (round) announces it
	Print   // (values…)
	Fail    // (cause, hint); N is 1 for a refusal, which is the GM's mistake and not the rule's
	Watch   // (values…) shows them, with N, to the machine's Watcher; only why's copy of the rules has any
)

// IsArith reports whether the operation is one of arith's.
func (op Op) IsArith() bool { return Add <= op && op <= Max }

// Arith is the arithmetic that the operation stands for.
func (op Op) Arith() arith.Op { return arith.Op(op - Add) }

// IsComparison reports whether the operation compares two values.
func (op Op) IsComparison() bool { return Eq <= op && op <= Ge }

// IsFunction reports whether the operation is a Go function of its arguments alone.
func (op Op) IsFunction() bool { return ToFraction <= op && op <= Highest }

// A Node is one operation on its arguments.
type Node struct {
	Op   Op
	Type types.Type
	Args []*Node
	At   lang.Span

	N     int64
	Name  string
	Var   *Var
	Field *types.Field
	Kind  *types.Kind
	Rule  *Rule
	Label *Label
	Shape *Shape
	Cases []types.Bounds
}

// A Var is a parameter, a local value or the name of a Block. Only its address tells it from another.
type Var struct {
	Name string
	Type types.Type
}

// A Rule is anything that can be called: a rule, a table's column, a trigger,
// an order, a phase, or a statement that the GM typed.
type Rule struct {
	Name    string
	Params  []*Var
	Result  types.Type
	Body    *Node
	Effects Effects // of the body and all that it calls; see Infer

	At      lang.Span
	House   string // the house that it comes from: "" if none, "house" if that has no name
	Prelude bool
}
