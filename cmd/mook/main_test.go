package main

import (
	"errors"
	"flag"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var rewriteTranscripts = flag.Bool("rewrite-transcripts", false, "put what the transcripts print into the files that they compare it with")

// TestMain puts this binary on the PATH as mook.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"mook": main}) }

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		UpdateScripts:       *rewriteTranscripts,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the command "exits STATUS PROGRAM ARGUMENT…".
func exits(ts *testscript.TestScript, _ bool, words []string) {
	failure, ok := errors.AsType[*exec.ExitError](ts.Exec(words[1], words[2:]...))
	if !ok || strconv.Itoa(failure.ExitCode()) != words[0] {
		ts.Fatalf("got %v, want exit status %s", failure, words[0])
	}
}
