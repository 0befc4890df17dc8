package lang

import (
	"maps"
	"slices"
)

// A keyword is a word that begins a statement.
type keyword struct {
	shape      string // an example, for hints
	takesValue bool   // a value may come straight after it
}

var keywords = map[string]keyword{
	"let":      {shape: "let x = 3"},
	"if":       {`if rounds > 2 { say "Late" } else { say "Early" }`, true},
	"for":      {shape: "for a in party { print a.hp }"},
	"while":    {"while not over { round }", true},
	"return":   {"return 3", true},
	"break":    {shape: "break"},
	"continue": {shape: "continue"},
	"print":    {"print winner, rounds", true},
	"say":      {`say "{a} falls."`, true},
	"refuse":   {`refuse "{a} has no spells left"`, true},
	"expect":   {"expect winner == party", true},
	"fire":     {shape: "fire casualties(m, 3)"},
	"end":      {shape: "end battle won by party` or `end battle drawn"},
	"template": {shape: "template mob Goblin { count: 2d6 }"},

	"rule":     {shape: "rule mobs(m: mob) = floor(m.count / 5)"},
	"table":    {shape: "table moxie (bonus, multiplier) { Joke: 0, 1; Chump: 2, d6 }"},
	"kind":     {shape: "kind mob { morale: 2..12 = 7 }"},
	"event":    {shape: "event casualties(m: mob, lost: int)"},
	"trigger":  {shape: "trigger held on round_end if rounds == 5 { end battle drawn }"},
	"order":    {shape: "order rests(a: adventurer) { a.hp += 1 }"},
	"phase":    {shape: "phase rally last for m in mob { m.count += 1 }"},
	"check":    {shape: `check small for m in mob if m.count > 99 { refuse "too many" }`},
	"columns":  {shape: "columns mob(m) { Count: m.count }"},
	"details":  {shape: "details mob(m) { Count: m.count }"},
	"house":    {shape: "house to_hit = 14` or `house gritty { to_hit = 14 }"},
	"variant":  {shape: "variant gritty { to_hit = 14 }"},
	"enable":   {shape: "enable gritty"},
	"disable":  {shape: "disable gritty"},
	"rulebook": {shape: `rulebook duel "Duels at dawn"`},

	"round":   {shape: "round` or `round x3"},
	"resolve": {shape: "resolve"},
	"undo":    {shape: "undo"},
	"redo":    {shape: "redo"},
	"reset":   {shape: "reset"},
	"quit":    {shape: "quit"},
	"exit":    {shape: "exit"},
	"use":     {shape: "use warfare` or `use \"houses/ours.mook\""},
	"remove":  {shape: "remove Goblins"},
	"edit":    {shape: "edit moxie"},
	"rules":   {shape: "rules` or `rules moxie"},
	"help":    {shape: "help` or `help dice"},
	"seed":    {"seed 42", true},
	"odds":    {"odds 2d6 >= 7", true},
	"replay":  {"replay 17", true},
	"export":  {`export "results.csv"`, true},
	"load":    {`load "fight.mook"`, true},
	"show":    {"show` or `show Goblins", true},
	"why":     {"why` or `why Carl.defense", true},
	"battle":  {`battle "The crypt"`, true},
	"dice":    {shape: "dice ask`, `dice ask party` or `dice auto"},
	"save":    {shape: "save \"fight.mook\"` or `save party to \"party.mook\""},
	"resume":  {shape: "resume { format: 1 }"},
	"test":    {shape: `test "they win" { resolve; expect winner == party }`},

	"simulate": {"simulate 10_000 fresh measure Carl.hp", true},
	"solve":    {shape: "solve measure Carl.hp"},
	"compare":  {shape: "compare shaky, gritty, shaky + gritty trials 10_000"},
	"sweep":    {shape: "sweep Goblins.count in 5..50 step 5 trials 10_000"},
	"tune":     {shape: "tune Goblins.count in 1..200 for winner == party near 70%"},
}

// Keywords lists the words that begin a statement, in alphabetical order.
func Keywords() []string { return slices.Sorted(maps.Keys(keywords)) }

// startsKeyword reports whether the word at hand is a keyword, and is not being used as a name.
func (p *parser) startsKeyword() bool {
	k, ok := keywords[p.tok().sym]
	if !ok {
		return false
	}
	switch p.peek(1).sym {
	case ".":
		return p.peek(2).kind == number // print .5
	case "=", "+=", "-=", "*=", "==", "!=", "<", "<=", ">", ">=", "/":
		return false
	case "*":
		return p.is("round") // round ×3
	case "+", "-":
		return k.takesValue
	case "(", "[":
		return k.takesValue || !p.touches(1)
	}
	return true
}
