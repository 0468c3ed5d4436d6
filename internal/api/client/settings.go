package client

import (
	"context"

	"github.com/bout-arena/bout/internal/api"
)

// Settings returns the contest.toml that is in force.
func (c *Client) Settings(ctx context.Context) (api.SettingsFile, error) {
	return get[api.SettingsFile](ctx, c, "/admin/settings")
}

// PreviewSettings says what a draft would do.
func (c *Client) PreviewSettings(ctx context.Context, draft api.SettingsDraft) (api.SettingsPreview, error) {
	return post[api.SettingsPreview](ctx, c, "/admin/settings/preview", draft)
}

// ApplySettings puts a draft in force, and returns its preview with only the outcome that was chosen.
func (c *Client) ApplySettings(ctx context.Context, order api.SettingsOrder) (api.SettingsPreview, error) {
	return post[api.SettingsPreview](ctx, c, "/admin/settings/apply", order)
}
