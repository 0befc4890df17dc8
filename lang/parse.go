package lang

var errUnfinished = &Error{Cause: "the parser is not written yet"}

// Parse reads a script. It reports every independent mistake, up to 100, and
// returns the statements that had none.
func Parse(file *File) ([]Stmt, []*Error) { return nil, []*Error{errUnfinished} }

// ParseExpr reads a file that holds one expression.
func ParseExpr(file *File) (Expr, *Error) { return nil, errUnfinished }

// AsOrder reads a statement that begins with a keyword again, as a Phrase, or gives nil.
func AsOrder(s Stmt) *Phrase { return nil }

// Format lays a script out in the one standard way.
func Format(file *File) (string, []*Error) { return "", []*Error{errUnfinished} }

// Incomplete reports whether text stops in mid-statement, so that a prompt should ask for more.
func Incomplete(text string) bool { return false }

// Keywords lists the words that begin a statement.
func Keywords() []string { return nil }

// A Class is the sort of thing that a Token is.
type Class int

// The classes of token.
const (
	WordToken Class = iota
	KeywordToken
	NumberToken
	DiceToken
	TextToken
	CommentToken
	SignToken
	BadToken
)

// A Token is a stretch of text, in bytes, for colouring and completion.
type Token struct {
	Class      Class
	Start, End int
}

// Scan splits any text into tokens. Spaces and line ends belong to none.
func Scan(text string) []Token { return nil }
