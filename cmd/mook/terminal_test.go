//go:build unix

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheBannerPlaysABattle(t *testing.T) {
	s := newHome(t).start(t, "--seed", "1")
	for line := range strings.SplitSeq(firstBattle, "\n") {
		s.enter(line)
	}
	s.see("over> ").enter("nobody", "error").enter("print over", "\ntrue\n").quit()
}

func TestAnOrderShowsWhoHasYetToAct(t *testing.T) {
	s := newHome(t).start(t)
	s.enter("adventurer Carl; adventurer Mira; mob Rats { 30 }")
	s.enter("Carl passes", "Yet to act: Mira, Rats.").see("round 1> ")
}

func TestMultilineInputAndHistory(t *testing.T) {
	h := newHome(t)
	s := h.start(t)
	s.enter("mob Rats {").enter("7").enter("}").enter("Rats.count * 6", "\n42\n")
	s.press("\x1b[3~\x00").see("\n").see("> ") // neither Delete nor Ctrl-Space is the end of the input
	s.enter("7 * 8\x1b[D\x1b[D", "\n56\n").quit()
	h.start(t).enter(up, "\n56\n")
	if info, err := os.Stat(h.path("state/mook")); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the state folder is not private: %v, %v", info, err)
	}
}

func TestTabCompletes(t *testing.T) {
	h := newHome(t)
	h.write(t, "campaign/vermin.mook", "mob Rodents { 41 }")
	s := h.start(t)
	s.press("use \"ver\t").see("vermin.mook").enter("")
	s.press("print rod\t").see("rodents")
	s.press(".cou\t").see("count").enter("", "\n41\n")
	s.enter("mob Bats {").press("moxie: Chu\t").see("Chump")
}

func TestAPasteReadsAsAScript(t *testing.T) {
	const paste = "rule\ta = b + 1\r\nrule b = 40\r\nif a < 5 {\r\n\tprint a\r\n}\r\nelse {\r\n\tprint\ta + 1\r\n}\r\n"
	h := newHome(t)
	for _, keys := range []string{paste, "\x1b[200~" + paste + "\x1b[201~"} {
		if shown := h.start(t).press(keys).until("42\r\n"); strings.Contains(shown, "error") {
			t.Errorf("%q gave:\n%s", keys, shown)
		}
	}
}

func TestCtrlCCancelsOnlyTheStatement(t *testing.T) {
	s := newHome(t).start(t, "--max-steps", "1_000_000_000_000_000")
	s.enter("mob Rats { 7 }").enter("mob Bats {").press("half a li" + ctrlC).prompt()
	s.press("if true { Rats.count = 1; print 6 * 7; while true { } }\r").see("42\r\n")
	s.press(ctrlC).see("Cancelled.").prompt()
	s.enter("Rats.count", "\n7\n").quit()
}

func TestDiceAreAskedFor(t *testing.T) {
	s := newHome(t).start(t)
	s.enter("dice ask").enter("print d20 + 100").see("d20? ")
	s.enter("21", "21").see("d20? ").enter("17", "117\n")
	s.enter(up).see("d20? ").press(ctrlC).see("Cancelled.").prompt().quit()
}

func TestOnlyATypedPathLeavesTheFolder(t *testing.T) {
	h := newHome(t)
	h.write(t, "campaign/theirs.mook", `save "../theirs.mook"`)
	s := h.start(t, "theirs.mook")
	s.enter(`use "theirs.mook"`, "only below the working folder").enter(`save "../mine.mook"`)
	for name, want := range map[string]bool{"mine.mook": true, "theirs.mook": false} {
		if _, err := os.Stat(h.path(name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestResumeAfterAKill(t *testing.T) {
	h := newHome(t)
	h.start(t).enter("mob Rats { 7 }").enter("Rats.count += 5").kill()
	h.start(t).enter("1 + 1").quit()
	h.start(t).enter("mob Rats { 99 }")
	h.start(t, "--resume").enter("Rats.count", "\n12\n")
}

func TestAFailingAutosaveIsReportedOnce(t *testing.T) {
	h := newHome(t)
	h.write(t, "state", "not a folder")
	s := h.start(t).enter("mob Rats", "not being kept").enter("mob Bats { 3 }").enter("Bats.count", "\n3\n")
	if n := strings.Count(s.raw, "not being kept"); n != 1 {
		t.Errorf("reported %d times", n)
	}
}

func TestInputIsColouredUnlessUnwelcome(t *testing.T) {
	h := newHome(t)
	h.start(t).press("print 2d6").see("\x1b[33m2d6")
	s := h.start(t, "NO_COLOR=1").enter("print 2d6 + nobody", "error")
	if colour := regexp.MustCompile(`\x1b\[[0-9;]*m`).FindString(s.raw); colour != "" {
		t.Errorf("wrote %q", colour)
	}
}

func TestEditAppliesAHouseRule(t *testing.T) {
	h := newHome(t)
	h.write(t, "editor", "#!/bin/sh\nsed \"s/= 16/= $1/\" \"$2\" > \"$2.new\" && mv \"$2.new\" \"$2\"\n")
	s := h.start(t, "EDITOR=false", "VISUAL=../editor 11")
	s.enter("edit to_hit").enter("to_hit", "\n11\n")
	h.start(t, "EDITOR=false").enter("edit to_hit", "the editor `false` failed")
	h.write(t, "campaign/theirs.mook", "edit to_hit")
	h.start(t, "EDITOR=false").enter(`use "theirs.mook"`, "only when you type it")
}
