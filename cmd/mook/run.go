package main

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"mook/cmd/mook/internal/repl"
	"mook/interp"
	"mook/lang"
)

func (a *app) runCommand() *cobra.Command {
	var statements []string
	command := &cobra.Command{
		Use:               "run FILE...",
		Short:             "Run scripts, stopping at the first mistake",
		Long:              "Run the files as one script, stopping at the first mistake. A FILE of - is standard input.",
		Example:           "  mook run ambush.mook --seed 7\n  mook run party.mook ambush.mook -e simulate --json",
		ValidArgsFunction: completeScripts,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths)+len(statements) == 0 {
				return errors.New("name a script to run, or give a statement with -e")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, paths []string) error { return a.run(paths, statements) },
	}
	command.Flags().StringArrayVarP(&statements, "eval", "e", nil, "run `TEXT` after the files; may be repeated")
	a.sessionFlags(command)
	return command
}

// run reads every script before it plays any, so that a wrong name costs nothing.
func (a *app) run(paths, statements []string) error {
	var scripts []*lang.File
	for _, path := range paths {
		script, err := readScript(path)
		if err != nil {
			return err
		}
		scripts = append(scripts, script)
	}
	for i, text := range statements {
		scripts = append(scripts, &lang.File{Name: "-e", Text: strings.ToValidUTF8(text, "\uFFFD"), LinesBefore: i})
	}
	ctx, stop := untilCtrlC()
	defer stop()
	options := a.options(writeBelowHere)
	options.Host.Ask = repl.Asker(ctx, a.display, os.Stdin)
	session := interp.New(options)
	for _, script := range scripts {
		if err := session.Run(ctx, script); err != nil {
			return err
		}
	}
	return nil
}
