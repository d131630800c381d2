// Package apicheck holds only tests, which guard what the public packages export.
//
// api.txt, at the module's root, records every exported name, field and method
// with its type. docs/adopting.md says when a line may go or change. To record a change:
//
//	go test ./internal/tests/apicheck -update
//
// Each Example must compile in another module, with nothing but the file that it is in.
package apicheck
