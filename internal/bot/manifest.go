package bot

import (
	"errors"
	"fmt"
	"path/filepath"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/match/protocol"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/text/suggest"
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
	Include  patterns     `json:"include"`
	Params   param.Specs  `json:"params"`
}

// protocolName is true for the original contest's protocol.
type protocolName bool

func (p *protocolName) UnmarshalJSON(data []byte) error {
	switch current := fmt.Sprint(protocol.Version); string(data) {
	case current, current + ".0", `"` + current + `"`, `"bout"`:
		*p = false
	case `"legacy"`:
		*p = true
	default:
		return fmt.Errorf(`this %s speaks protocol %s and "legacy", not %.40s`, program.Name(), current, data)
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
	case len(words) > 0 && words[0] == "":
		err = errors.New("its first word, the program, is empty")
	case len(words) > 0:
		*c = commands{words}
	}
	return err
}

func decodeManifest(file string) (m manifest, err error) {
	err = config.Decode(file, &m)
	return m, err
}

func (s *Source) readManifest(file string) error {
	m, err := decodeManifest(file)
	if err != nil {
		return err
	}
	s.include = m.Include
	s.takeParams(file, m.Params)
	if err := s.applyManifest(&m); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	s.manifest, s.remedy = filepath.Base(file), "change "+file
	return nil
}

func (s *Source) applyManifest(m *manifest) error {
	if m.Name != "" {
		s.Name = cleanName(m.Name)
	}
	s.Legacy, s.Launch.Build = s.Legacy || bool(m.Protocol), m.Build
	switch {
	case len(m.Run) > 1:
		return errors.New(`"run" must be one command; put the others in "build"`)
	case len(m.Run) == 1:
		s.Launch.Run = m.Run[0]
		return nil
	case m.Language == "" && m.Main == "":
		return nil
	}
	return s.chooseMain(m.Language, m.Main)
}

func didYouMean(name string, known []string) string {
	if nearest := suggest.Nearest(name, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
