package release_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// pages lists the repository's Markdown, but for the templates that commands write out.
func pages(t *testing.T) (names []string) {
	for _, name := range files(t, ".md") {
		if !strings.HasPrefix(name, "internal/") {
			names = append(names, name)
		}
	}
	return names
}

var (
	fenced  = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	link    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	quoted  = regexp.MustCompile("`([^`]+)`")
	flag    = regexp.MustCompile(`(?:^|[ \[])(--?[a-z][a-z-]*)`)
)

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		prose := quoted.ReplaceAllString(fenced.ReplaceAllString(read(t, repository, page), ""), "")
		for _, found := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(found[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(found[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(os.DirFS(repository), target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(read(t, repository, target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\d _-]`)
	for _, found := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func TestTheReadmeListsEveryPageOfTheManual(t *testing.T) {
	readme := read(t, repository, "README.md")
	for _, page := range pages(t) {
		if path.Dir(page) == "docs" && !strings.Contains(readme, "]("+page) {
			t.Errorf("the README does not link to %s", page)
		}
	}
}

// This covers the commands that cannot be run as they stand, such as those with placeholders.
func TestEveryCommandAndFlagThatIsNamedExists(t *testing.T) {
	commands := newUser(t).commands()
	for _, page := range pages(t) {
		text := read(t, repository, page)
		var mentions []string
		for _, block := range fenced.FindAllStringSubmatch(text, -1) {
			if block[1] == "sh" {
				mentions = append(mentions, strings.Split(block[2], "\n")...)
			}
		}
		for _, span := range quoted.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
			mentions = append(mentions, strings.ReplaceAll(span[1], "\n", " "))
		}
		for _, mention := range mentions {
			if problem := checkMention(commands, mention); problem != "" {
				t.Errorf("%s: %q: %s", page, mention, problem)
			}
		}
	}
}

func checkMention(commands map[string][]string, mention string) (problem string) {
	if !strings.HasPrefix(mention, "bout ") {
		return ""
	}
	mention = regexp.MustCompile(`"[^"]*"|( #| &&| \| | > ).*`).ReplaceAllString(mention, "")
	command := ""
	for word := range strings.FieldsSeq(commandPath.FindStringSubmatch(mention)[1]) {
		longer := strings.TrimSpace(command + " " + word)
		if commands[longer] == nil {
			if holdsOthers(commands, command) {
				return "there is no command " + longer
			}
			break
		}
		command = longer
	}
	for _, found := range flag.FindAllStringSubmatch(mention, -1) {
		if name := found[1]; name != "--help" && name != "--version" && !hasFlag(commands, command, name) {
			return "there is no flag " + name
		}
	}
	return ""
}

func holdsOthers(commands map[string][]string, command string) bool {
	for other := range commands {
		if command == "" || strings.HasPrefix(other, command+" ") {
			return true
		}
	}
	return false
}

// hasFlag also looks at the commands above this one, whose flags it inherits.
func hasFlag(commands map[string][]string, command, name string) bool {
	for other, flags := range commands {
		if other == "" || strings.HasPrefix(command+" ", other+" ") {
			if slices.ContainsFunc(flags, func(f string) bool { return strings.Fields(f)[0] == name }) {
				return true
			}
		}
	}
	return false
}

func TestAWrongMentionIsNoticed(t *testing.T) {
	commands := newUser(t).commands()
	for mention, wrong := range map[string]bool{
		"bout play farm a b --seed 1 --json": false, "bout admin void ID [--reason TEXT] --data DIR": false,
		"bout plays": true, "bout admin avoid ID": true, "bout play farm a b --games 2": true, "bout status [-x]": true,
	} {
		if problem := checkMention(commands, mention); (problem != "") != wrong {
			t.Errorf("%q: got %q", mention, problem)
		}
	}
}
