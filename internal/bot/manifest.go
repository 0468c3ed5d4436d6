package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/protocol"
)

const manifestName = "bout.toml"

// manifest is a bout.toml.
type manifest struct {
	Name     string       `json:"name"`
	Protocol protocolName `json:"protocol"`
	Language string       `json:"language"`
	Main     string       `json:"main"`
	Build    commands     `json:"build"`
	Run      commands     `json:"run"`
}

// protocolName is true for the original contest's protocol.
type protocolName bool

func (p *protocolName) UnmarshalJSON(data []byte) error {
	switch current := fmt.Sprint(protocol.Version); string(data) {
	case current, `"` + current + `"`, `"bout"`:
		*p = false
	case `"legacy"`:
		*p = true
	default:
		return fmt.Errorf(`this bout speaks protocol %s and "legacy", not %.40s`, current, data)
	}
	return nil
}

// commands is a string of commands joined by &&, or one command as a list of words.
type commands [][]string

func (c *commands) UnmarshalJSON(data []byte) (err error) {
	var text string
	var words []string
	switch {
	case json.Unmarshal(data, &text) == nil:
		*c, err = splitScript(text)
	case json.Unmarshal(data, &words) != nil:
		err = errors.New("write a command in quotes, or a list of its words")
	case len(words) > 0:
		*c = commands{words}
	}
	return err
}

func (s *Source) readManifest(path string) error {
	var m manifest
	if err := config.Decode(path, &m); err != nil {
		return err
	}
	if err := s.follow(&m); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s.remedy = "change " + path
	return nil
}

func (s *Source) follow(m *manifest) error {
	if m.Name != "" {
		s.Name = cleanName(m.Name)
	}
	s.Legacy = bool(m.Protocol)
	switch {
	case len(m.Run) > 1:
		return errors.New(`"run" must be one command; put the others in "build"`)
	case len(m.Run) == 1:
		s.Launch.Build, s.Launch.Run = m.Build, m.Run[0]
		return nil
	case m.Language == "" && m.Main == "":
		return errors.New(`it needs "run", as in run = "python3 bot.py", or else "language" and "main"`)
	}
	lang := languageOfFile(m.Main)
	if m.Language != "" {
		var err error
		if lang, err = languageNamed(m.Language); err != nil {
			return err
		}
	} else if lang == nil {
		return fmt.Errorf(`the language of %q is not clear; add "language", or use "run"`, m.Main)
	}
	if m.Main == "" {
		m.Main = lang.defaultMain
	}
	if !exists(filepath.Join(s.Dir, m.Main)) {
		return fmt.Errorf(`"main" is %q, but there is no such file beside it`, m.Main)
	}
	s.Launch = lang.launch(m.Main)
	s.Launch.Build = append(m.Build, s.Launch.Build...)
	return nil
}
