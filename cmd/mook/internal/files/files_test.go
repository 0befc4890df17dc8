package files

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mook/lang"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// campaign moves into a working folder, and names the folder that holds it.
func campaign(t *testing.T) string {
	outside := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(outside, "campaign", "saves"), 0o777))
	must(t, os.WriteFile(filepath.Join(outside, "notes.mook"), []byte("mine"), 0o666))
	t.Chdir(filepath.Join(outside, "campaign"))
	return outside
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := Read(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestScriptsWriteOnlyBelowTheFolder(t *testing.T) {
	outside := campaign(t)
	must(t, os.Symlink("..", "up"))
	must(t, os.Symlink("../notes.mook", "link.mook"))
	must(t, os.Symlink("../new.mook", "dangling.mook"))
	must(t, os.Mkdir(".git", 0o777))
	must(t, os.WriteFile("kept.mook", []byte("kept"), 0o444))
	for path, want := range map[string]error{
		"../notes.mook":                      errOutside,
		"saves/../../new.mook":               errOutside,
		"../nowhere/new.mook":                errOutside,
		filepath.Join(outside, "notes.mook"): errOutside,
		"up/new.mook":                        errOutside,
		"link.mook":                          errOutside,
		"dangling.mook":                      errIrregular,
		".git/config":                        errGit,
		"nowhere/new.mook":                   errNoFolder,
		"saves":                              errFolder,
		"":                                   errFolder,
		"kept.mook":                          errReadOnly,
	} {
		if err := WriteBelow(".", path, []byte("theirs")); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", path, err, want)
		}
	}
	holds(t, "../notes.mook", "mine")
	holds(t, "kept.mook", "kept")
	if entries, _ := os.ReadDir(outside); len(entries) != 2 {
		t.Errorf("outside the folder there is now %v", entries)
	}
}

func TestWritingFollowsALinkThatStaysInside(t *testing.T) {
	outside := campaign(t)
	must(t, WriteBelow(".", filepath.Join(outside, "campaign", "saves", "night 1.mook"), []byte("old")))
	must(t, os.Symlink("saves/night 1.mook", "latest.mook"))
	must(t, WriteBelow(".", "latest.mook", []byte("new")))
	holds(t, "saves/night 1.mook", "new")
	if entries, _ := os.ReadDir("saves"); len(entries) != 1 {
		t.Errorf("a draft was left among %v", entries)
	}
}

func TestReadRefusesWhatIsNoScript(t *testing.T) {
	campaign(t)
	must(t, os.WriteFile("huge.mook", nil, 0o666))
	must(t, os.Truncate("huge.mook", lang.MaxSize+1))
	for path, want := range map[string]error{"huge.mook": ErrTooLarge, "saves": errFolder, os.DevNull: errIrregular} {
		if _, err := Read(path); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", path, err, want)
		}
	}
}

func TestScratchLiesOverTheFolder(t *testing.T) {
	campaign(t)
	must(t, Write("party.mook", []byte("real")))
	scratch, err := NewScratch()
	must(t, err)
	defer scratch.Close()
	for _, want := range []string{"real", "saved"} {
		if got, err := scratch.Read("./party.mook"); string(got) != want {
			t.Errorf("read %q (%v), want %q", got, err, want)
		}
		must(t, scratch.Write("party.mook", []byte("saved")))
	}
	holds(t, "party.mook", "real")
	if err := scratch.Write("../notes.mook", nil); !errors.Is(err, errOutside) {
		t.Errorf("got %v, want %v", err, errOutside)
	}
}

func TestFindAndCompleteOfferScripts(t *testing.T) {
	campaign(t)
	must(t, os.Mkdir(".hidden", 0o777))
	for _, path := range []string{"siege.MOOK", "story.md", "saves/one.mook", ".hidden/two.mook"} {
		must(t, Write(path, nil))
	}
	if got, err := Find("."); !slices.Equal(got, []string{filepath.Join("saves", "one.mook"), "siege.MOOK"}) {
		t.Errorf("found %q (%v)", got, err)
	}
	for prefix, want := range map[string][]string{"": {"saves/", "siege.MOOK"}, "saves/o": {"saves/one.mook"}, "no/": nil} {
		if got := Complete(prefix); !slices.Equal(got, want) {
			t.Errorf("%q offers %q, want %q", prefix, got, want)
		}
	}
}
