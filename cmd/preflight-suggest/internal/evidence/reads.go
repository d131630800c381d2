package evidence

import (
	"go/ast"
	"slices"
)

// dataUse is what a function does with its *schema.ResourceData.
type dataUse struct {
	// maySeeID means that it asks for the id, or lets the data go where it cannot be followed.
	maySeeID bool
	// callees are the functions of its own package to which it passes the data.
	callees []string
}

// readDataUse notes a function that has a parameter of type *schema.ResourceData.
func (g goFile) readDataUse(function *ast.FuncDecl) {
	data := dataParameter(function)
	if data == "" {
		return
	}
	isData := func(expr ast.Expr) bool { ident, ok := expr.(*ast.Ident); return ok && ident.Name == data }

	var use dataUse
	unexplained := 0 // mentions of the data that are neither a method's receiver nor a callee's argument
	for n := range ast.Preorder(function.Body) {
		switch n := n.(type) {
		case *ast.Ident:
			if isData(n) {
				unexplained++
			}
		case *ast.BasicLit:
			text, _ := stringOf(n)
			use.maySeeID = use.maySeeID || text == "id"
		case *ast.SelectorExpr:
			if isData(n.X) && slices.Contains(blindToID, n.Sel.Name) {
				unexplained--
			}
		case *ast.CallExpr:
			if callee, ok := n.Fun.(*ast.Ident); ok && slices.ContainsFunc(n.Args, isData) {
				use.callees = append(use.callees, callee.Name)
				unexplained--
			}
		}
	}
	use.maySeeID = use.maySeeID || unexplained > 0
	g.code.dataUses[function.Name.Name] = use
}

// blindToID are the methods of a ResourceData that tell nothing of its id, unless they get the path "id".
var blindToID = []string{"Get", "GetOk", "GetOkExists", "GetChange", "HasChange", "IsNewResource", "Set", "SetId", "Timeout"}

func dataParameter(function *ast.FuncDecl) string {
	for _, parameter := range function.Type.Params.List {
		if _, name := nameOf(parameter.Type); name == "ResourceData" && len(parameter.Names) == 1 {
			return parameter.Names[0].Name
		}
	}
	return ""
}

// ignoresID reports whether a Read is certain never to ask for the id.
// readers are the names in the value of its field, which may include a wrapper.
func (c *code) ignoresID(readers []string) bool {
	queue := slices.DeleteFunc(slices.Clone(readers), func(name string) bool { _, known := c.dataUses[name]; return !known })
	seen := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		use, known := c.dataUses[queue[0]]
		if !known || use.maySeeID {
			return false
		}
		if !seen[queue[0]] {
			queue = append(queue, use.callees...)
		}
		seen[queue[0]] = true
	}
	return len(seen) > 0
}
