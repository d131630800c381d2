data "example_instance_types" "a" {
  zone = "north-a"
}

resource "example_instance" "web" {
  name                   = "web"
  image                  = "debian-11"
  zone                   = data.example_instance_types.a.zone
  type                   = data.example_instance_types.a.names[2]
  subnets                = ["subnet-web"]
  vpc_security_group_ids = ["sg-web"]

  disk {
    size = 10
    type = "ssd"
  }
}

resource "example_role" "app" {
  name = "app"
}

resource "example_database" "shop" {
  name  = "shop"
  owner = example_role.app.name
}

resource "example_schema" "orders" {
  database = example_database.shop.name
  name     = "orders"
}

resource "example_grant" "app" {
  database = example_schema.orders.database
  schema   = example_schema.orders.name
  role     = example_role.app.name
}

resource "example_validation" "inputs" {
  rule {
    check  = "zone"
    values = ["north-a"]
  }
}
