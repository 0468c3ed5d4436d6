package site

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"io"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
)

const importPath = adminPath + "/import"

type importData struct {
	// Report is nil until a file has been checked.
	Report    *api.Import
	NewTokens bool
	// Roster is the file in base64, which the browser holds between the check and the import.
	Roster string
	// Changed has, by team, the members that are added or updated.
	Changed map[string][]string
	// Tokens is a link that has the file of the Made tokens in it, so that it works for as long as the page is open.
	Tokens template.URL
	Made   int
}

func importPage(data importData) page {
	return page{Template: "admin-import", Screen: "import", Title: "Import teams", Data: data}
}

func importScreen(*visit) (page, error) { return importPage(importData{}), nil }

func (s *site) importActions() map[string]action {
	return map[string]action{
		"/import/check": {from: importScreen, do: func(v *visit) (outcome, error) {
			file, _, err := v.FormFile("file")
			if err != nil {
				return outcome{}, refusal(api.ErrInvalid, "choose a CSV file to check")
			}
			defer file.Close()
			roster, err := io.ReadAll(file)
			if err != nil {
				return outcome{}, unreadable(err)
			}
			return s.importRoster(v, roster, true)
		}},
		"/import/apply": {from: importScreen, do: func(v *visit) (outcome, error) {
			roster, err := base64.RawURLEncoding.DecodeString(v.field("roster"))
			if err != nil {
				return outcome{}, unreadable(err)
			}
			return s.importRoster(v, roster, false)
		}},
	}
}

func (s *site) importRoster(v *visit, roster []byte, dryRun bool) (outcome, error) {
	options := api.ImportOptions{DryRun: dryRun, NewTokens: v.PostForm.Has("new-tokens")}
	report, err := s.Contest.Teams.Import(v.Context(), v.who, bytes.NewReader(roster), options)
	if err != nil {
		return outcome{}, err
	}
	data := importData{Report: &report, NewTokens: options.NewTokens, Changed: map[string][]string{}}
	for _, m := range report.Members {
		if m.Change != api.Unchanged {
			data.Changed[m.Team] = append(data.Changed[m.Team], m.Member)
		}
	}
	if report.Applied {
		var file bytes.Buffer
		tokens := client.NewTokenFile()
		data.Made = tokens.Add(report.Members)
		err = tokens.Write(&file)
		data.Tokens = template.URL("data:text/csv;base64," + base64.StdEncoding.EncodeToString(file.Bytes()))
	} else {
		data.Roster = base64.RawURLEncoding.EncodeToString(roster)
	}
	return outcome{page: new(importPage(data))}, err
}
