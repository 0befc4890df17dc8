package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	errOutside  = errors.New("a script may write only below the working folder")
	errGit      = errors.New("a script may not write inside .git")
	errNoFolder = errors.New("its folder does not exist")
	errReadOnly = errors.New("it is read-only")
)

// Write replaces a file, wherever it is. If that fails the old file is untouched.
func Write(path string, data []byte) error {
	target, err := resolve(expandHome(path))
	if err == nil {
		err = replace(filepath.Dir(target), filepath.Base(target), data, true)
	}
	if err != nil {
		return failure("write", path, err)
	}
	return nil
}

// WriteUnsynced is Write without the wait for the disk: proof against the
// program's death, though not against a power cut.
func WriteUnsynced(path string, data []byte) error {
	if err := replace(filepath.Dir(path), filepath.Base(path), data, false); err != nil {
		return failure("write", path, err)
	}
	return nil
}

// WriteBelow is Write for scripts: path is relative to folder, and neither it
// nor a symbolic link may lead out.
func WriteBelow(folder, path string, data []byte) error {
	name, err := confine(folder, expandHome(path))
	if err == nil {
		err = replace(folder, name, data, true)
	}
	if err != nil {
		return failure("write", path, err)
	}
	return nil
}

// confine finds a path's true name within a folder. It is here for its
// messages: os.Root would refuse to leave the folder even without it.
func confine(folder, path string) (string, error) {
	top, err := resolve(folder)
	if err != nil {
		return "", err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(top, path)
	}
	target, missing := resolve(path)
	name, err := filepath.Rel(top, target)
	if err != nil || !filepath.IsLocal(name) {
		return "", errOutside
	}
	// Git runs programs that its own files name.
	if slices.Contains(strings.Split(strings.ToLower(name), string(filepath.Separator)), ".git") {
		return "", errGit
	}
	return name, missing
}

// resolve follows the links in a path whose last part need not exist. With an
// error it gives the path as far as it is known.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target, nil
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	if errors.Is(err, fs.ErrNotExist) {
		return path, errNoFolder
	} else if err != nil {
		return path, err
	}
	return filepath.Join(folder, filepath.Base(path)), nil
}

// replace writes a draft beside the file and renames it into place.
func replace(folder, name string, data []byte, sync bool) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	mode := fs.FileMode(0o666)
	if old, err := root.Lstat(name); err == nil {
		if err := ordinary(old); err != nil {
			return err
		}
		if mode = old.Mode().Perm(); mode&0o200 == 0 {
			return errReadOnly
		}
	}
	draft := filepath.Join(filepath.Dir(name), ".mook-"+rand.Text())
	f, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil && sync {
		err = f.Sync()
	}
	if closing := f.Close(); err == nil {
		err = closing
	}
	if err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		root.Remove(draft)
	}
	return err
}
