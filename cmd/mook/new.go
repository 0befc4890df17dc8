package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"mook/lang"
	"mook/stdlib"
)

func (a *app) newCommand() *cobra.Command {
	rulebooks := stdlib.Names()
	return &cobra.Command{
		Use:       "new [RULEBOOK]",
		Short:     "Print a scenario to start from",
		Long:      "Print a commented scenario to start from. The rulebooks are " + strings.Join(rulebooks, ", ") + ".",
		Example:   "  mook new fate > heist.mook",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: rulebooks,
		RunE: func(_ *cobra.Command, arguments []string) error {
			name := stdlib.Default
			if len(arguments) > 0 {
				name = arguments[0]
			}
			starter, ok := stdlib.Starter(lang.Fold(name))
			if !ok {
				return usageError{&lang.Error{
					Cause: fmt.Sprintf("there is no rulebook `%s`", name),
					Hint:  "choose from " + strings.Join(rulebooks, ", "),
				}}
			}
			_, err := io.WriteString(a.display.Out, starter)
			return err
		},
	}
}
