package client

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"
	"github.com/gofrs/flock"

	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/program"
)

const loginsFormat = 1

// Login is a token that has been saved, with the one server that it may be sent to.
type Login struct {
	Server string `json:"server"`
	// Team is "" for the organiser.
	Team        string `json:"team,omitempty"`
	DisplayName string `json:"displayName,omitempty"`
	// Member is "" for a token that a whole team shares.
	Member string `json:"member,omitempty"`
	Token  string `json:"token"`
}

// loginsFile holds the logins, the latest first. Earlier ones stay, since a token cannot be shown again.
type loginsFile struct {
	Format int     `json:"format"`
	Logins []Login `json:"logins"`
}

// LoginsPath returns the file of saved logins, which is in $BOUT_CONFIG_DIR if that is set.
func LoginsPath() (string, error) {
	dir := os.Getenv("BOUT_CONFIG_DIR")
	if dir == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("%w; set BOUT_CONFIG_DIR to a folder for saved logins", err)
		}
		dir = filepath.Join(config, "bout")
	}
	return filepath.Join(dir, "logins.json"), nil
}

// Logins returns those that are saved, the latest first.
func Logins() ([]Login, error) {
	path, err := LoginsPath()
	if err != nil {
		return nil, nil // With nowhere to save a login, there is none.
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("read the saved logins: %w", err)
	}
	var file loginsFile
	switch err := json.Unmarshal(data, &file); {
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w; fix it, or move it away and log in again", path, err)
	case file.Format != loginsFormat:
		return nil, fmt.Errorf("%s has format %d, and this %s reads format %d; update bout, or give --server and --token", path, file.Format, program.Name(), loginsFormat)
	}
	return file.Logins, nil
}

// Save makes a login the latest, in a file that only this user can read, and returns the file's path.
func (l Login) Save() (string, error) {
	path, err := LoginsPath()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	logins, err := Logins()
	if err != nil {
		return "", err
	}
	others := slices.DeleteFunc(logins, func(old Login) bool { return old.Server == l.Server && old.Team == l.Team && old.Member == l.Member })
	data, _ := json.MarshalIndent(loginsFile{loginsFormat, append([]Login{l}, others...)}, "", "  ")
	return path, fileio.WritePrivate(path, func(w io.Writer) error {
		_, err := w.Write(append(data, '\n'))
		return err
	})
}

// SavedToken returns the token of the team or the member that a word names, or else the word, which may be a token itself.
func SavedToken(server, word string) string {
	logins, _ := Logins()
	for _, l := range logins {
		named := func(name string) bool { return name != "" && strings.EqualFold(name, word) }
		if l.Server == server && slices.ContainsFunc([]string{l.Team, l.DisplayName, l.Member}, named) {
			return l.Token
		}
	}
	return strings.TrimSpace(word)
}
