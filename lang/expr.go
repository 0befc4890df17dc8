package lang

// An Expr is an expression. Brackets that only group leave no node, but the
// span of the expression around them covers them.
type Expr interface {
	Node
	expr()
}

// A Name is a word. Key is what names compare by.
type Name struct {
	node
	Text string // as spelled, in NFC
	Key  string // Fold(Text)
}

// A Number is an exact fraction in lowest terms: 12, 13.75 or 70%.
type Number struct {
	node
	Num, Den int64
}

// A Bool is true or false.
type Bool struct {
	node
	Value bool
}

// None is the word none.
type None struct{ node }

// A Text is "a {x} b". Its literal Parts surround its Holes, so there is
// always one more part than there are holes.
type Text struct {
	node
	Parts []string
	Holes []Expr
}

// A List is [a, b].
type List struct {
	node
	Items []Expr
}

// A Range is a..b. Only in a type or a table row may one end be nil.
type Range struct {
	node
	Low, High Expr
}

// A Unary is -x, +x or not x.
type Unary struct {
	node
	Op string
	X  Expr
}

// A Binary is x op y, for + - * / mod == != < <= > >= and or in. The tree for
// "x not in y" is that of "not (x in y)".
type Binary struct {
	node
	Op   string
	X, Y Expr
}

// An Is asks for a combatant's kind: x is mob. "x is not mob" wraps it in a not.
type Is struct {
	node
	X    Expr
	Kind *Name
}

// A Choice is if c then a else b.
type Choice struct {
	node
	Cond, Then, Else Expr
}

// A Dot is x.name.
type Dot struct {
	node
	X    Expr
	Name *Name
}

// An Index is x[i].
type Index struct {
	node
	X, Index Expr
}

// A Call is f(a, b). In any(c for x in xs) the one argument is an Each.
type Call struct {
	node
	Callee Expr
	Args   []Expr
}

// An Each is "item for x in xs if c", in a call or between square brackets.
type Each struct {
	node
	Item Expr
	Loop *Loop
}

// A Loop is the heading "for x in xs if c". If may be nil.
type Loop struct {
	node
	Var *Name
	In  Expr
	If  Expr
}

// A Labelled names the rolls in X: d20 as save by a. By may be nil.
type Labelled struct {
	node
	X     Expr
	Label *Name
	By    *Name
}

// A Dice is a pool with its modifiers. d% has 100 Sides, and dF the Faces -1, 0, 1.
type Dice struct {
	node
	Count   Expr   // nil for one die
	Sides   Expr   // nil if it has Faces
	Faces   []Expr // d[0, 0, 1, 2]
	Explode bool
	Reroll  *DiceTest // Mod is "ro" or "rr"
	Keep    *DiceTest // Mod is "kh", "kl", "dh" or "dl"; N may be nil
	Success *DiceTest // Mod is "cs"
}

// A DiceTest is a modifier such as ro<3. Op is one of == < <= > >=.
type DiceTest struct {
	Mod, Op string
	N       Expr
}

func (*Name) expr()     {}
func (*Number) expr()   {}
func (*Bool) expr()     {}
func (*None) expr()     {}
func (*Text) expr()     {}
func (*List) expr()     {}
func (*Range) expr()    {}
func (*Unary) expr()    {}
func (*Binary) expr()   {}
func (*Is) expr()       {}
func (*Choice) expr()   {}
func (*Dot) expr()      {}
func (*Index) expr()    {}
func (*Call) expr()     {}
func (*Each) expr()     {}
func (*Labelled) expr() {}
func (*Dice) expr()     {}
