package interp

import (
	"errors"
	"strings"

	"mook/interp/internal/house"
	"mook/lang"
)

// edit lets the GM change a rule's text, and applies the result as one statement.
func (s *Session) edit(c *lang.Command) error {
	name := c.Arg.(*lang.Name)
	if s.options.Host.Edit == nil || s.checking != nil {
		return lang.Errorf(c, "`edit` opens an editor, so only the interactive REPL has it").
			Hintf("`rules %s` prints the text to change and paste", name.Text)
	}
	original, err := s.ruleText(name)
	if err != nil {
		return err
	}
	text, resumed := s.drafts[name.Key]
	if !resumed {
		text = original
	}
	if text, err = s.options.Host.Edit(text); err != nil {
		return lang.Errorf(c, "%v", err)
	}
	delete(s.drafts, name.Key)
	if edited := strings.TrimSpace(text); edited == "" || edited == strings.TrimSpace(original) {
		s.out.notice("%s is unchanged.", name.Text)
		return nil
	}
	err = firstMistake(s.applyEdit(&lang.File{Name: "edit " + name.Text, Text: text}))
	if err != nil {
		s.drafts[name.Key] = text
	}
	if mistake, ok := errors.AsType[*lang.Error](err); ok {
		mistake.Note(c, "your text is kept: say this again to mend it, or empty it there to start afresh")
	}
	return err
}

func (s *Session) applyEdit(file *lang.File) error {
	stmts, errs := lang.Parse(file)
	if len(errs) > 0 {
		return failed(errs)
	}
	var definitions []lang.Stmt
	var toggles []*lang.Switch
	for _, stmt := range stmts {
		if toggle, ok := stmt.(*lang.Switch); ok {
			toggles = append(toggles, toggle)
		} else if definitions = append(definitions, stmt); !house.IsDefinition(stmt) {
			return lang.Errorf(stmt, "only house rules belong here").Hintf("begin it with `house`, or say it at the prompt")
		}
	}
	var err error
	if definitions != nil {
		err = s.declare(definitions)
	}
	for i := 0; i < len(toggles) && err == nil; i++ {
		err = s.toggle(toggles[i])
	}
	return err
}
