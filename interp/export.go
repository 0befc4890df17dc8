package interp

import (
	"path"
	"slices"
	"strings"

	"mook/lang"
)

func (s *Session) export(at *lang.Command) error {
	file, err := s.evaluateText(at.Arg, "a file's name")
	if err != nil {
		return err
	}
	if written, ok := at.Arg.(*lang.Text); ok && len(written.Holes) == 0 {
		file = written.Parts[0]
	} else if s.checking != nil {
		return nil
	}
	ending := strings.ToLower(path.Ext(file))
	switch {
	case !slices.Contains([]string{".csv", ".md", ".html"}, ending):
		return lang.Errorf(at.Arg, "an export's name must end in .csv, .md or .html").
			Hintf(".csv is the last experiment, .md the battle's story, and .html both; `save` keeps a battle to play on")
	case s.checking != nil:
		return nil
	case s.options.Host.Export == nil:
		return lang.Errorf(at, "files cannot be written here")
	case ending == ".csv" && len(s.notebook.findings) == 0:
		return lang.Errorf(at, "there is no experiment to export").Hintf("run `simulate` or another one first; for the battle's story, use .md")
	}
	report := Report{Story: s.now.story.lines(), Field: s.field(), Findings: s.notebook.findings}
	if err := s.options.Host.Export(file, report); err != nil {
		return cannot(at.Arg, "export to", file, err)
	}
	s.out.notice("Exported to %s.", file)
	return nil
}
