package interp

import (
	"fmt"
	"slices"
)

// maxHeld is how many results may wait for their statement to succeed.
const maxHeld = 1000

// maxRollsToALine keeps a rule that rolls in a loop from hoarding its rolls.
const maxRollsToALine = 24

// A narrator holds results back until their statement has succeeded, so that a
// failed one does not tell of things that never happened.
type narrator struct {
	session *Session
	muted   bool
	held    []Result
	rolls   []Roll // since the last line
}

// A storyLine is the latest line of a battle's story, which leads back to the rest.
type storyLine struct {
	Narration
	before *storyLine
}

func (l *storyLine) lines() []Narration {
	var lines []Narration
	for ; l != nil; l = l.before {
		lines = append(lines, l.Narration)
	}
	slices.Reverse(lines)
	return lines
}

func (n *narrator) Say(text string) { n.tell(Action, text) }

func (n *narrator) Round(number int64) { n.tell(Heading, fmt.Sprintf("Round %d", number)) }

// Print shows at once, even if the statement goes on to fail, unless faces given for it may yet be left over.
func (n *narrator) Print(text string) {
	if n.muted {
		return
	}
	n.tellRolls()
	if n.show(Print{text}); n.session.supply == nil {
		n.release()
	}
}

func (n *narrator) notice(format string, args ...any) { n.show(Notice{fmt.Sprintf(format, args...)}) }

func (n *narrator) tell(style Style, text string) {
	if n.muted {
		return
	}
	if style != Action {
		n.tellRolls()
	}
	line := Narration{style, text, n.rolls}
	n.session.now.story, n.rolls = &storyLine{line, n.session.now.story}, nil
	n.show(line)
}

func (n *narrator) rolled(roll Roll) {
	if !n.muted && len(n.rolls) < maxRollsToALine {
		n.rolls = append(n.rolls, roll)
	}
}

// tellRolls shows the labelled rolls that no rule spoke of. The others are the GM's own sums.
func (n *narrator) tellRolls() {
	if n.rolls = slices.DeleteFunc(n.rolls, func(r Roll) bool { return r.Label == "" }); len(n.rolls) > 0 {
		n.tell(Action, "")
	}
}

func (n *narrator) show(result Result) {
	if n.muted {
		return
	}
	if n.held = append(n.held, result); len(n.held) >= maxHeld {
		n.release()
	}
}

// first puts a result ahead of those that are held, so that it does not break into the story.
func (n *narrator) first(result Result) { n.held = slices.Insert(n.held, 0, result) }

func (n *narrator) flush() {
	if !n.muted {
		n.tellRolls()
		n.release()
	}
}

func (n *narrator) release() {
	if show := n.session.options.Host.Show; show != nil {
		for _, result := range n.held {
			show(result)
		}
	}
	n.held = n.held[:0]
}

func (n *narrator) discard() { n.held, n.rolls = n.held[:0], nil }
