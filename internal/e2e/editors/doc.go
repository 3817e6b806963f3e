// Package editors tests the language server and its integrations in real editors. .ci/editors installs them.
package editors
