# Who may do what: policies, sets of permissions, and roles. See docs/risk-rules.md.
version: 1
lists:
  policy_attributes: >-
    *policy *policies *policy_document *policy_text *policy_json *policy_body document $published_policy_attributes
  aws_roles: aws_iam_{role,user,group}_policy_attachment aws_iam_policy_attachment

rules:
  - id: guardrail-policy
    compare: policy
    kind: access
    severity: high
    says: denies less than before
    types: aws{,cc}_organizations_policy
    attributes: content
    only_denies: "true"
  - id: endpoint-policy
    compare: policy
    kind: access
    says: lets more through the endpoint
    types: aws_vpc_endpoint{,_policy} awscc_ec2_vpc_endpoint
    attributes: policy policy_document
  - id: policy
    compare: policy
    kind: access
    severity: high
    says: widens the policy
    new: true
    types: aws_* awscc_*
    attributes: $policy_attributes
    except_attributes: >-
      *{redrive,redrive_allow,delivery,filter,lifecycle,ssl,security,retention,data_protection,archive,replay,scaling}_policy
    holder: role user group role_name bucket queue_url key_id

  - id: managed-policy
    compare: role
    kind: access
    severity: high
    says: attaches a far-reaching policy
    types: >-
      $aws_roles aws_iam_role aws_iam_{role,user,group}_policy_attachments_exclusive awscc_iam_{role,user,group}
      aws_ssoadmin_managed_policy_attachment awscc_sso_permission_set
    who: role roles user users group groups role_name user_name group_name permission_set_arn
    role: policy_arn policy_arns managed_policy_arn managed_policy_arns managed_policies
    definitions: aws_iam_policy awscc_iam_managed_policy
    ladder: "*:aws:policy/AdministratorAccess *:aws:policy/PowerUserAccess"
    high: "*:aws:policy/{AdministratorAccess*,PowerUserAccess,IAMFullAccess,AWSOrganizationsFullAccess,job-function/*Administrator}"
    medium: "*:aws:policy/*{FullAccess,Admin,Administrator,PowerUser}* *:aws:policy/{SecretsManagerReadWrite,ReadOnlyAccess}"
    low: "*:aws:policy/AmazonEC2ContainerRegistryPowerUser"
  - id: cluster-access-policy
    compare: role
    kind: access
    severity: high
    says: makes an administrator of the cluster
    types: aws_eks_access_policy_association
    who: principal_arn
    role: policy_arn
    scope: cluster_name
    when: {access_scope.type: cluster}
    ladder: "*/AmazonEKSClusterAdminPolicy */AmazonEKSAdminPolicy"
    high: "*/AmazonEKS{Cluster,}AdminPolicy"
    medium: "*/AmazonEKSEditPolicy"
  - id: wider-cluster-scope
    compare: levels
    kind: access
    says: widens the grant to the whole cluster
    attributes: access_scope.type
    levels: [namespace, cluster]
  - id: group-membership
    compare: gains
    kind: access
    new: true
    says: joins a group whose name says that it administers
    types: >-
      aws_iam_user_group_membership awscc_iam_user aws_eks_access_entry aws_cognito_user_in_group awscc_eks_access_entry
    attributes: /groups /kubernetes_groups /group_name
    values: "*admin* system:masters"
  - id: group-member
    compare: gains
    kind: access
    new: true
    says: adds to a group whose name says that it administers
    types: aws_iam_group_membership
    attributes: /users
    when: {/group: "*admin*"}
  - id: anyone-invokes
    compare: gains
    kind: exposure
    severity: high
    says: lets any AWS account use it
    new: true
    types: aws_lambda_{permission,layer_version_permission} awscc_lambda_permission aws_cloudwatch_event_permission
    attributes: /principal
    values: "*"
    unless: {source_arn: "?*", source_account: "?*", principal_org_id: "?*", organization_id: "?*", condition: "?*"}
  - id: foreign-account
    compare: role
    kind: access
    says: shares it with another account
    types: >-
      aws_{lambda_permission,kms_grant}
      aws_{ram_principal_association,snapshot_create_volume_permission,ami_launch_permission}
      aws_{cloudwatch_event_permission,vpc_endpoint_service_allowed_principal} awscc_lambda_permission
      aws_{redshift_data_share_authorization,redshift_endpoint_authorization}
      aws_{opensearch_authorize_vpc_endpoint_access,lambda_layer_version_permission} aws_db_{,cluster_}snapshot
    who: principal grantee_principal account_id principal_arn consumer_identifier account shared_accounts
    role: >-
      action operations resource_share_arn snapshot_id image_id vpc_endpoint_service_id data_share_arn
      cluster_identifier domain_name db_{,cluster_}snapshot_identifier
    scope: function_name key_id event_bus_name
    accounts: true
  - {id: federated-subject, compare: changes, kind: access, says: lets any pull request or branch act as the identity,
     types: azurerm_federated_identity_credential, attributes: /subject, values: "*:pull_request"}
  - {id: wider-group, compare: hazard, kind: access, says: authorises every group, attributes: authorize_all_groups}
  - id: manage-right
    compare: hazard
    kind: access
    says: lets the key manage it
    types: azurerm_*_authorization_rule azurerm_iothub_shared_access_policy
    attributes: /manage /registry_write /service_connect
  - id: every-permission
    compare: gains
    kind: access
    new: true
    says: grants every permission
    types: aws_lakeformation_permissions awscc_lakeformation_principal_permissions
    attributes: /permissions /permissions_with_grant_option
    values: ALL DROP
  - id: administrator-added
    compare: gains
    kind: access
    says: adds an administrator
    attributes: /admins admin_group_object_ids admin_users admin_groups
  - id: administrator-role
    compare: gains
    kind: access
    new: true
    says: makes an administrator
    types: "*_{assignment,role_association,service_account,grant,role_binding}"
    except_types: $role_types
    attributes: /role /role_name /access_policy_name role.predefined_role
    values: ["*Admin", "*Administrator", Data Owner]
  - id: any-principal
    compare: gains
    kind: access
    new: true
    says: lets any account connect
    types: "*_vpc_endpoint_service* azurerm_private_link_service"
    attributes: allowed_principals /principal_arn visibility_subscription_ids auto_approval_subscription_ids
    values: "*"
  - id: any-audience
    compare: gains
    kind: access
    says: accepts tokens meant for anyone
    attributes: client_id_list allowed_audiences
    values: "*"
  - {id: long-sessions, compare: number, kind: access, says: lets a session last much longer, ratio: "6",
     attributes: max_session_duration session_duration}
  - {id: cluster-masters, compare: gains, kind: access, severity: high, new: true, says: makes an administrator of the cluster,
     types: kubernetes_config_map*, attributes: groups, values: "system:masters"}
  - id: write-right
    compare: hazard
    kind: access
    says: lets it change or delete data
    attributes: permission_scope.permissions.{write,delete}
  - id: caller-limit-removed
    compare: emptied
    kind: access
    says: no longer limits who may call
    types: aws_lambda_permission awscc_lambda_permission google_iam_workload_identity_pool_provider
    attributes: /source_arn /source_account /principal_org_id /attribute_condition
    unless: {source_arn: "?*", source_account: "?*"}
  - id: permissions-boundary
    compare: emptied
    kind: access
    severity: high
    says: lifts the limit on what it may be granted
    attributes: permissions_boundary
  - id: binding-condition-removed
    compare: emptied
    kind: access
    says: makes the grant unconditional
    types: google_*_iam_{member,binding} azurerm_role_assignment
    attributes: /condition

  # Microsoft Entra ID
  # Administrators: global, of privileged roles, of privileged authentication, of applications (two) and of users.
  - id: directory-administrator
    compare: gains
    kind: access
    severity: high
    new: true
    says: makes an administrator of the directory
    types: azuread_directory_role_{assignment,eligibility_schedule_request}
    attributes: /role_id /role_definition_id
    values: >-
      62e90394-69f5-4237-9190-012177145e10 e8611ab8-c189-46e8-94e1-60213ab1f814 7be44c8a-adaf-4e2a-84d6-ab2649e08a13
      9b895d92-2cd3-44c7-9d02-a6ac2d5ea5c3 158c047a-c907-4556-b7ef-446551a6b5f7 fe930be7-5e62-47db-91af-98c3a49a38b1
  # Microsoft Graph's RoleManagement.ReadWrite.Directory, and {AppRoleAssignment,Application,Directory}.ReadWrite.All.
  - id: directory-permission
    compare: gains
    kind: access
    severity: high
    new: true
    says: lets an application change the directory
    types: azuread_app_role_assignment
    attributes: /app_role_id
    values: >-
      9e3f62cf-ca93-4989-b6ce-bf83c28f9fe8 06b708a9-e830-4db3-a914-8e69da51d44f 1bfefb4e-e0b5-418b-a88f-73c46d2cc8e9
      19dbc75e-c2e2-444c-a770-ec69d8559fc7
  - id: wider-audience
    compare: levels
    kind: access exposure
    says: lets accounts from outside the tenant sign in
    attributes: sign_in_audience
    unset: AzureADMyOrg
    levels: [AzureADMyOrg, AzureADMultipleOrgs, "*PersonalMicrosoftAccount"]
  - {id: sign-in-policy-off, compare: levels, kind: protection, says: stops enforcing it,
     types: azuread_conditional_access_policy, attributes: /state, levels: [enabled, enabledForReporting*, disabled]}
  - {id: sign-in-exception, compare: gains, kind: protection, says: makes an exception to the guardrail,
     types: azuread_conditional_access_policy, attributes: "excluded_{users,groups,roles,applications,locations}",
     unless: {/state: disabled enabledForReporting*}}
  - {id: sign-in-policy-destroyed, compare: destroyed, kind: protection, says: what it forbade is allowed again,
     on: delete, types: azuread_conditional_access_policy, when: {state: enabled}}
