package scriptgen

import (
	"fmt"
	"strings"
)

var actions = []string{
	"score = <int> mod 100", "score += <int> mod 3", "share = floor(<number>) mod 9 / 2", "notes = [<int>, <int>]", "notes[2] = <int> mod 9",
	"Ann.tally = <int> mod 20", "Cut.tally -= <int> mod 4", "Bob.wary = <flag>", "Ann.motto = signed(<int>)", "Bob.ratio = <int> mod 8 / 8",
	"Dag.trail = [<int>]", "Ann.mood = <mood>", "Ann.knack = <dice>", "Cut.buddy = <combatant>",
	"Ann takes <int> mod 3", "Cut takes <int> mod 3", `say "{score} and {Ann.mood}"`,
	"if <flag> <block>", "if <flag> <block> else <block>", "if <flag> <block> else if <flag> <block>",
	"if d20 == 1 { Dag flees }", "if d20 == 1 and <flag> { end battle won by foes }", "if d20 == 1 { Bob.side = foes }",
}

func (g *generator) block(depth int) string {
	return g.with(func() string {
		var lines []string
		for range 1 + g.IntN(3) {
			lines = append(lines, g.statement(depth-1))
		}
		return "{\n" + strings.Join(lines, "\n") + "\n}"
	})
}

func (g *generator) statement(depth int) string {
	if depth < 0 {
		return g.fill(g.one(actions[:5]...), 1)
	}
	switch g.IntN(12) {
	case 0, 1:
		v := variable{g.name("v"), g.sort()}
		text := fmt.Sprintf("let %s: %s = %s", v.name, v.sort, g.expr(v.sort, 2))
		g.locals = append(g.locals, v)
		return text
	case 2:
		of := g.sort()
		if name := g.local(of); strings.HasPrefix(name, "v") {
			return name + " = " + g.expr(of, 2)
		}
	case 3:
		if name := g.local("combatant"); name != "" {
			return name + g.fill(g.one(".tally = <int> mod 9", ".wary = <flag>", ".buddy = <combatant>", " takes 1"), 2)
		}
	case 4:
		return g.loop(depth)
	case 5:
		if jump := g.jump(); jump != "" {
			return g.fill("if <flag> { ", 2) + jump + " }"
		}
	case 6:
		if call := g.call(nothing, 1); call != "" {
			return call
		}
	case 7:
		if g.atTable {
			return g.one("round", "show", "show Cut", "print score, notes", "Ann passes")
		}
	}
	return g.fill(g.one(actions...), min(depth, 1)+g.IntN(2))
}

func (g *generator) sort() sort { return sorts[g.IntN(len(sorts))] }

func (g *generator) loop(depth int) string {
	defer func(was bool) { g.inLoop = was }(g.inLoop)
	g.inLoop = true
	if g.oneIn(4) {
		fuel := g.name("fuel")
		return g.fill(fmt.Sprintf("let %s = 3\nwhile %[1]s > 0 and <flag> {\n%[1]s -= 1\nif true <block>\n}", fuel), depth)
	}
	return g.fill(g.one(
		"for c in combatant <c:block>", "for c in foes if <c:flag> <c:block>", "for c in [Ann, Cut] <c:block>",
		"for i in 1..3 <i:block>", "for i in <[int]> <i:block>",
	), depth)
}

func (g *generator) jump() string {
	switch {
	case g.inLoop && !g.oneIn(3):
		return g.one("break", "continue")
	case !g.inRule:
		return ""
	case g.result == nothing:
		return "return"
	}
	return "return " + g.expr(g.result, 2)
}

// command is something that the GM says at the top level.
func (g *generator) command() string {
	switch g.IntN(12) {
	case 0, 1:
		return g.one("round", "round x2", "resolve", "show", "round rolling 1, 1", "round rolling 99")
	case 2:
		return g.fill(g.one(g.book.orders...), 2)
	case 3:
		return g.one("enable ", "disable ") + g.one(append(g.houses, g.book.switches...)...)
	case 4:
		return "print " + g.expr(g.sort(), 3)
	case 5:
		return g.one("reset", "score += 1; undo", "score += 1; undo; redo")
	case 6:
		return g.definition()
	case 7:
		return g.one("why", "rules", "simulate 3", "simulate 2; replay 2", "solve")
	case 8:
		defer func(all []routine) { g.routines = all }(g.routines)
		g.routines = nil // which may edit the battle
		return g.fill(g.one("odds <int>", "odds <flag>", "why <int>", "simulate 2 measure <number>"), 2)
	}
	g.atTable = true
	defer func() { g.atTable = false }()
	return g.fill("if <flag> <block> else <block>", 2)
}
