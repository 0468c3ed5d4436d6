package site

import (
	"strings"

	"github.com/bout-arena/bout/internal/api"
)

const settingsPath = adminPath + "/settings"

type settingsData struct {
	// Text is nil until the settings are asked for, since they have the invite code and the finals' secrets.
	api.SettingsDraft
	Preview *api.SettingsPreview
}

func settingsPage(data settingsData) page {
	return page{Template: "admin-settings", Screen: "settings", Title: "Settings", Data: data}
}

// text returns the form's text area's value, with the line ends that were typed.
func (v *visit) text() string {
	return strings.ReplaceAll(v.PostForm.Get("text"), "\r\n", "\n")
}

// draft is the form's text, or without any, the server's file.
func (v *visit) draft() (draft api.SettingsDraft) {
	if v.PostForm.Has("text") {
		draft.Text = new(v.text())
	}
	return draft
}

func (s *site) settingsScreen(v *visit) (page, error) {
	if !v.URL.Query().Has("edit") {
		return settingsPage(settingsData{SettingsDraft: v.draft()}), nil
	}
	file, err := s.Contest.Reconfiguration.File(v.who)
	return settingsPage(settingsData{SettingsDraft: api.SettingsDraft{Text: &file.Text}}), err
}

// settingsActions need no question: the service applies nothing without its preview's id.
func (s *site) settingsActions() map[string]action {
	changes := s.Contest.Reconfiguration
	return map[string]action{
		"/settings/preview": {from: s.settingsScreen, do: func(v *visit) (outcome, error) {
			preview, err := changes.Preview(v.Context(), v.who, v.draft())
			return outcome{page: new(settingsPage(settingsData{v.draft(), &preview}))}, err
		}},
		"/settings/apply": {from: s.settingsScreen, do: func(v *visit) (outcome, error) {
			_, err := changes.Apply(v.Context(), v.who, api.SettingsOrder{SettingsDraft: v.draft(), Preview: v.field("preview"), Ratings: api.RatingsChoice(v.field("ratings"))})
			return outcome{to: settingsPath, done: "The settings are in force."}, err
		}},
	}
}
