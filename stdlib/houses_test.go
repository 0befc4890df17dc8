package stdlib_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"mook/lang"
	"mook/stdlib"
)

var (
	ruleHead      = regexp.MustCompile(`(?m)^rule (\w+)(\(.*?\))?`)
	parameterType = regexp.MustCompile(`: [^,)]+`)
)

// A say that read a number rule directly would stop a house from making it roll.
func TestAnyNumberRuleCanRoll(t *testing.T) {
	for _, name := range stdlib.Names() {
		source, err := os.ReadFile(name + ".mook")
		if err != nil {
			t.Fatal(err)
		}
		session, accepted := newSession(0), 0
		run := func(text string) error { return session.Run(t.Context(), &lang.File{Name: "a.mook", Text: text}) }
		if err := run("use " + name); err != nil {
			t.Fatal(err)
		}
		for _, head := range ruleHead.FindAllStringSubmatch(string(source), -1) {
			house := fmt.Sprintf("house rule %s%s = floor(base%[2]s) + d2", head[1], parameterType.ReplaceAllString(head[2], ""))
			if err := run(house); err == nil {
				accepted++
			} else if strings.Contains(err.Error(), "`say`") { // any other refusal is of a rule that gives no number
				t.Errorf("%s: %s: %v", name, house, err)
			}
		}
		if accepted < 10 {
			t.Errorf("%s: only %d rules took dice", name, accepted)
		}
	}
}
