resource "example_role" "taken" {
  name = "admin" # error: role ... "admin"
}

resource "example_database" "shop" {
  name  = "shop"
  owner = "nobody" # error: role "nobody"
}

resource "example_schema" "orders" {
  database = "mian" # error: database "mian"
  name     = "orders"
}

resource "example_grant" "wrong" {
  database = "main"
  schema   = "private" # error: schema "private"
  role     = "admin"
}

resource "example_grant" "sound" {
  database = "main"
  schema   = "public"
  role     = "admin"
}
