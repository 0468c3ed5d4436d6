// Package look holds the one stylesheet of every page: colours for light and dark, type and basic
// components.
package look

import _ "embed" // for the stylesheet

// CSS is the stylesheet. It refers to no other file, so a page may inline it.
//
//go:embed bout.css
var CSS string
