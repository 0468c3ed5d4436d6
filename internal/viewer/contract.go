package viewer

import _ "embed" // for Contract

// Contract declares, in TypeScript, what a renderer is given and must provide.
//
//go:embed static/contract.d.ts
var Contract string
