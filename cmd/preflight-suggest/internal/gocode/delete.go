package gocode

import (
	"go/ast"
	"go/types"
	"regexp"
)

var removal = regexp.MustCompile(`(?i)delet|remov|destroy|drop|revok|deregister|purge|terminat|archive|unblock|unassign|detach`)

// removes reports whether the functions, or any that they call, seem to ask the API to remove something.
func removes(functions []*function, seen map[*ast.BlockStmt]bool) (found bool) {
	for _, f := range functions {
		if f == nil || seen[f.body] {
			continue
		}
		seen[f.body] = true
		ast.Inspect(f.body, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.CallExpr:
				called := types.ExprString(n.Fun)
				if logging.MatchString(called) || wording.MatchString(called) || forgetting.MatchString(called) {
					return false
				}
				found = found || removes([]*function{f.callee(n)}, seen)
			case *ast.Ident:
				found = found || removal.MatchString(n.Name)
			case *ast.BasicLit: // an HTTP method, or SQL
				found = found || removal.MatchString(n.Value)
			}
			return !found
		})
	}
	return found
}
