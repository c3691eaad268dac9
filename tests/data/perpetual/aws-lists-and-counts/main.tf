provider "aws" {
  region                      = "eu-central-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  s3_use_path_style           = true
  max_retries                 = 1
  skip_requesting_account_id  = true
}

resource "aws_iam_group" "dev" {
  name = "dev"
}

module "ann" {
  source = "./user"
  name   = "ann"
  group  = aws_iam_group.dev.name
}

module "bob" {
  source = "./user"
  name   = "bob"
  group  = aws_iam_group.dev.name
}

locals {
  trust = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
  read  = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
}

resource "aws_iam_role" "r" {
  for_each           = toset(["api", "job", "web", "ops"])
  name               = each.key
  assume_role_policy = local.trust
}

resource "aws_iam_policy" "p" {
  for_each = toset(["shared", "base", "extra"])
  name     = each.key
  policy   = local.read
}

resource "aws_iam_policy_attachment" "api" {
  name       = "api"
  roles      = [aws_iam_role.r["api"].name]
  policy_arn = aws_iam_policy.p["shared"].arn
}

resource "aws_iam_policy_attachment" "job" {
  name       = "job"
  roles      = [aws_iam_role.r["job"].name]
  depends_on = [aws_iam_policy_attachment.api]
  policy_arn = aws_iam_policy.p["shared"].arn
}

resource "aws_iam_role_policy_attachments_exclusive" "web" {
  role_name   = aws_iam_role.r["web"].name
  policy_arns = [aws_iam_policy.p["base"].arn]
}

resource "aws_iam_role_policy_attachment" "web" {
  role       = aws_iam_role.r["web"].name
  policy_arn = aws_iam_policy.p["extra"].arn
  depends_on = [aws_iam_role_policy_attachments_exclusive.web]
}

resource "aws_s3_bucket" "b" {
  bucket = "layers"
}

resource "aws_s3_object" "big" {
  bucket = aws_s3_bucket.b.id
  key    = "big.bin"
  source = abspath("big.bin")
  etag   = filemd5("big.bin")
}

resource "aws_cognito_user_pool" "empty" {
  name = "empty"
  user_attribute_update_settings {
    attributes_require_verification_before_update = []
  }
}

resource "aws_cognito_user_pool" "lambda" {
  name = "lambda"
  lambda_config {
    pre_token_generation = null
  }
}

resource "aws_vpc" "v" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_security_group" "counted" {
  name   = "counted"
  vpc_id = aws_vpc.v.id

  ingress {
    cidr_blocks = ["10.0.0.0/16"]
    protocol    = "tcp"
    from_port   = 443
    to_port     = 443
  }
}

variable "ports" {
  default = [8080, 8081]
}

resource "aws_security_group_rule" "counted" {
  count             = length(var.ports)
  security_group_id = aws_security_group.counted.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = var.ports[count.index]
  to_port           = var.ports[count.index]
  cidr_blocks       = ["10.0.0.0/16"]
}

resource "aws_security_group" "each" {
  for_each = toset(["a", "b"])
  name     = "each-${each.key}"
  vpc_id   = aws_vpc.v.id

  ingress {
    cidr_blocks = ["10.0.0.0/16"]
    protocol    = "tcp"
    from_port   = 443
    to_port     = 443
  }
}

resource "aws_security_group_rule" "each" {
  for_each          = toset(["a", "b"])
  security_group_id = aws_security_group.each[each.key].id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 9100
  to_port           = 9100
  cidr_blocks       = ["10.0.0.0/16"]
}

resource "aws_iam_role" "listed" {
  name                = "listed"
  assume_role_policy  = local.trust
  managed_policy_arns = [aws_iam_policy.p["base"].arn]
}

resource "aws_iam_role_policy_attachment" "listed" {
  for_each   = toset(["extra"])
  role       = aws_iam_role.listed.name
  policy_arn = aws_iam_policy.p[each.key].arn
}
