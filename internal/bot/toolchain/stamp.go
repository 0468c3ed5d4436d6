package toolchain

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// Stamp changes when a file is replaced or edited. It is "" if there is no such file.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return stampOf(path, info)
}

func stampOf(path string, info fs.FileInfo) string {
	return fmt.Sprintf("%s %d %d\n", path, info.Size(), info.ModTime().UnixNano())
}

// ProgramStamp is Stamp for a program, and also changes when a version manager starts another in its name.
func ProgramStamp(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	stamp := Stamp(target)
	if filepath.Base(filepath.Dir(path)) == "shims" {
		return stamp + strings.Join(shimSettings(path, filepath.Dir(path)), "\n")
	}
	if rustupOf(path) != "" {
		home := os.Getenv("RUSTUP_HOME")
		if user, _ := os.UserHomeDir(); home == "" {
			home = filepath.Join(user, ".rustup")
		}
		compilers, _ := fs.Glob(os.DirFS(home), "toolchains/*/bin/rustc*")
		for _, name := range append(compilers, "settings.toml") {
			stamp += Stamp(filepath.Join(home, name))
		}
	}
	return stamp
}

// windowsDrive matches the folders that WSL adds to PATH, which take seconds to read.
var windowsDrive = regexp.MustCompile(`^/mnt/[a-z]/`)

// PathStamp changes when any program in these folders is added, removed or replaced.
func PathStamp(dirs []string) string {
	sum := sha256.New()
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(dirs))) {
		if !filepath.IsAbs(dir) || windowsDrive.MatchString(dir) {
			continue
		}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if runtime.GOOS == "windows" && !slices.Contains([]string{".exe", ".cmd", ".bat"}, strings.ToLower(filepath.Ext(path))) {
				continue
			}
			if info, err := os.Stat(path); err == nil && !info.IsDir() && (info.Mode()&0o111 != 0 || runtime.GOOS == "windows") {
				_, _ = io.WriteString(sum, stampOf(path, info))
			}
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// maxTreeEntries bounds the walk of TreeStamp.
const maxTreeEntries = 200_000

// TreeStamp changes when a file changes, or any in a folder. It follows links, as packages under
// development are linked into place, and passes over the hidden folders in which tools keep caches.
func TreeStamp(path string) string {
	sum, seen, count := sha256.New(), map[string]bool{}, 0
	var walk func(path string)
	walk = func(path string) {
		info, err := os.Stat(path)
		if count++; err != nil || count > maxTreeEntries {
			return
		}
		if !info.IsDir() {
			_, _ = io.WriteString(sum, stampOf(path, info))
			return
		}
		if path, err = filepath.EvalSymlinks(path); err != nil || seen[path] {
			return
		}
		seen[path] = true
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			if name := entry.Name(); name != "__pycache__" && (name[0] != '.' || name == ".pnpm") {
				walk(filepath.Join(path, name))
			}
		}
	}
	walk(path)
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}
