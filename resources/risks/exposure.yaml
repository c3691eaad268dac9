# Settings that open a resource or widen access, beyond what the conventions know. See docs/risk-rules.md.
version: 1
rules:
  - {id: public-database, compare: hazard, kind: exposure, severity: high, new: true, says: gives it a public address,
     attributes: publicly_accessible is_publicly_accessible}
  - id: public-endpoint
    compare: hazard
    kind: exposure
    severity: high
    says: makes it reachable from the internet
    unset: "true"
    attributes: >-
      public_network_access{,_enabled} public_network_enabled allow_nested_items_to_be_public
      internet_{ingestion,query}_enabled
  - id: public-interface
    compare: gains
    kind: exposure
    says: gives it a public address
    types: >-
      google_compute_instance{,_template} azurerm_network_interface
      google_compute_{instance_from_template,region_instance_template} azurerm_*_scale_set
      azurerm_{lb,application_gateway} kubernetes_service{,_v1}
    attributes: >-
      network_interface.access_config ip_configuration.public_ip_address_id network_interface.ipv6_access_config
      ip_configuration.public_ip_address frontend_ip_configuration.public_ip_address_id spec.external_ips
  - id: private-only
    compare: guard
    kind: exposure
    severity: high
    says: makes it reachable from the internet
    attributes: >-
      /internal enable_private_{endpoint,nodes} private_cluster_enabled
      internal_load_balancer_enabled is_virtual_network_filter_enabled /private
      enable_private_environment private_instance is_private internal_ip_only enable_network_isolation
      private_endpoint_enforcement_enabled default_storage_firewall_enabled master_authorized_networks_config.enabled
      disable_execute_api_endpoint default_uri_disabled internal_ip ip_filter_deny_all
  - id: public-access-block
    compare: guard
    kind: exposure
    severity: high
    says: lifts a block on public access
    attributes: block_public_{acls,policy,security_group_rules} ignore_public_acls restrict_public_buckets
  - {id: public-access-prevention, compare: levels, kind: exposure, severity: high, says: lifts a block on public access,
     attributes: public_access_prevention, levels: [enforced, inherited unspecified]}
  - id: sharing-unblocked
    compare: levels
    kind: exposure
    severity: high
    says: lifts a block on public access
    types: "*_block_public_access"
    attributes: /state
    levels: [block-all-sharing, block-new-sharing, unblocked]
  - id: public-acl
    compare: levels
    kind: exposure
    severity: high
    new: true
    says: lets anyone read it
    attributes: acl canned_acl predefined_acl access_control container_access_type
    unset: private
    levels: [private bucket-owner-* log-delivery-write projectPrivate, public-read* public?ead* authenticated?read authenticatedRead blob container]
  - id: public-grantee
    compare: gains
    kind: exposure
    severity: high
    new: true
    says: shares it with everyone
    types: aws_* google_storage_*_acl
    attributes: grantee.uri shared_accounts launch_permission.user_groups /group role_entity grant.uri
    values: "*/AllUsers */AuthenticatedUsers all *:allUsers *:allAuthenticatedUsers"
  - id: public-document
    compare: changes
    kind: exposure
    severity: high
    new: true
    says: shares it with everyone
    types: aws_ssm_document
    attributes: /permissions
    when: {/permissions.account_ids: all}
  - id: account-added
    compare: gains
    kind: access
    says: shares it with another account
    attributes: trusted_external_tenants trusted_resource_owners allowed_tenants allowed_consumer_projects
  - id: default-allow
    compare: levels
    kind: exposure
    severity: high
    says: lets in every network that no rule keeps out
    types: azurerm_*
    attributes: default_action {,scm_}ip_restriction_default_action
    unset: Allow
    levels: [Deny, Allow]
  - {id: waf-default-allow, compare: emptied, kind: exposure, says: lets in every request that no rule blocks,
     types: aws_wafv2_web_acl, attributes: /default_action.block}
  - id: public-ingress
    compare: levels
    kind: exposure
    says: makes it reachable from the internet
    attributes: >-
      /ingress /scheme ingress_settings load_balancing_scheme endpoint_configuration.types endpoint_type
      network_access_policy webserver_access_mode public_access.type run.googleapis.com/ingress ingress_traffic_allowed
      endpoint_access_mode
    levels:
      - "*internal* private* vpc vpc_endpoint DenyAll AllowPrivate disabled"
      - "*all internet-facing external* public* regional edge service_provided_eips"
  - id: no-authentication
    compare: levels
    kind: exposure
    severity: high
    says: no longer asks who calls
    attributes: >-
      /authorization /authorization_type /auth_type /function_url_auth_type unauthenticated_action
      unauthenticated_client_action /authentication_type /authentication mutual_authentication.mode
      authentication_mode.type authorization_mode authentication_method
    levels:
      - >-
        AWS_IAM CUSTOM JWT COGNITO_USER_POOLS RedirectToLoginPage Return40? AMAZON_COGNITO_USER_POOLS OPENID_CONNECT
        AWS_LAMBDA GITHUB_HMAC verify password iam AUTH_MODE_IAM_AUTH Cassandra
      - NONE AllowAnonymous anonymous UNAUTHENTICATED off no-password* AUTH_MODE_DISABLED
  - id: sign-in-step-removed
    compare: loses
    kind: exposure access
    severity: high
    says: no longer asks who calls
    attributes: /{,default_}action{,s}
    by: type
    values: authenticate-*
  - id: any-condition
    compare: levels
    kind: access exposure
    says: asks for one of its conditions in place of all
    attributes: combining_function
    unset: AND
    levels: [AND, OR]
  - id: users-unlisted
    compare: emptied
    kind: access exposure
    says: no longer limits who may call
    attributes: /authorization_scopes /user_group_id{,s}
    unless: {/authorization_type: NONE AWS_IAM CUSTOM}
  - {id: open-function-url, compare: gains, kind: exposure, new: true, says: lets anyone call it,
     types: "aws_lambda_function_url awscc_lambda_url", attributes: /authorization_type /auth_type, values: NONE}
  - id: open-acl
    compare: gains
    kind: exposure
    severity: high
    says: no longer asks who calls
    attributes: acl_name
    values: open-access
  - id: signed-urls-dropped
    compare: emptied
    kind: exposure
    says: no longer asks who calls
    attributes: trusted_{key_groups,signers}
    unless: {trusted_key_groups: "?*"}
  - id: any-origin
    compare: gains
    kind: exposure
    says: lets any web site call it
    attributes: allow{,ed}_origins cors.origin access_control_allow_origins.items
    values: \*
  - id: remote-shell
    compare: hazard
    kind: exposure
    says: opens a way in for a debugger
    attributes: remote_debugging_enabled enable_remote_debug
  - id: container-shell
    compare: hazard
    kind: access
    says: lets people run commands in its containers
    attributes: enable_execute_command
  - id: self-sign-up
    compare: guard
    kind: access
    says: lets anyone make an account
    attributes: allow_admin_create_user_only disabled_user_signup
  - id: outside-sharing
    compare: hazard
    kind: access
    says: lets outsiders use it
    attributes: >-
      allow_external_principals allows_public_repositories cross_tenant_replication_enabled allow_cross_org_vpcs
      allow_{,full_table_}external_data_{filtering,access}
  - id: unvetted-connections
    compare: guard
    kind: access
    says: accepts connections that nobody approved
    attributes: acceptance_required
  - id: automatic-connections
    compare: levels
    kind: access
    says: accepts connections that nobody approved
    attributes: connection_preference auto_accept_shared_attachments
    levels: [ACCEPT_MANUAL disable, ACCEPT_AUTOMATIC enable]
  - {id: internet-route, compare: gains, kind: exposure, says: routes the subnet straight to the internet,
     types: aws_route aws_route_table, attributes: gateway_id, values: igw-*}
  - id: geo-limit-lifted
    compare: levels
    kind: exposure
    says: serves every country
    attributes: geo_restriction.restriction_type
    levels: [whitelist blacklist, none]
  - id: weak-credentials
    compare: hazard
    kind: access
    says: allows a weaker way to sign in
    attributes: >-
      enable_legacy_abac issue_client_certificate admin_enabled serial_port_enable
      {ssh_password,password_auth,local_administrator}_enabled is_admin plugin_admin_enabled api_key_enabled
      password_authentication{,_enabled} authentication.password_auth_enabled
    except_types: google_compute_interconnect{,_attachment}
  - id: weak-flow
    compare: gains
    kind: access
    says: allows a weaker way to sign in
    attributes: explicit_auth_flows allowed_o{,_}auth_flows
    values: "*USER_PASSWORD_AUTH ADMIN_NO_SRP_AUTH implicit"
  - id: shared-keys
    compare: hazard
    kind: access
    says: allows a weaker way to sign in
    unset: "true"
    attributes: >-
      shared_access_key_enabled local_auth{,entication}_enabled access_keys_authentication_enabled
      {ftp,scm,webdeploy}_publish_basic_authentication_enabled local_user_enabled
  - id: node-metadata
    compare: levels
    kind: access
    says: lets pods use the node's identity
    attributes: workload_metadata_config.mode
    levels: [GKE_METADATA, GCE_METADATA]
  - id: token-mounted
    compare: hazard
    kind: access
    says: gives pods a token for the cluster's API
    attributes: automount_service_account_token
    unset: "true"
  - id: network-limit-removed
    compare: emptied
    kind: exposure
    says: lifts the limit on who may connect
    attributes: >-
      /{network_acls,network_rules,network_rule_set,network_rulesets,api_server_access_profile,private_cluster_config}
      /{access_endpoint,private_endpoint_connection} {browser,server}_key_restrictions
    types: azurerm_* google_*
