# The lists that the comparisons read by name. A team's file can add to each. See docs/risk-rules.md.
version: 1
lists:
  "on": "true 1 on yes enabled enable enforced required active always alwayson *_enabled enabled_*"
  "off": >-
    false 0 off no disabled disable suspended none inactive never paused unenforced decrypted unencrypted *_disabled
    {send,receive}disabled *_off *_none no_* noprotection not_*
  # A name that has only these says nothing by itself, so the name above it counts too.
  empty_words: >-
    enable enabled is disabled state status mode type value level config configuration options settings rule rules
    control id arn name count days in s3 policy deactivated paused enforce duration period interval life cycle
    enablement
  switch_attributes: enabled enable is_enabled disabled status state
  # To unset one of these takes away what it names.
  reference_attributes: >-
    *_{id,ids,arn,arns,name,uri,url,key,link,identifier,policy,configuration} *token encryption_option *_role

  # They manage nothing outside the state, or nothing that a rule could be about.
  inert_types: terraform_data null_* random_* time_* tls_* local_* archive_*
  harmless_types: >-
    *_dashboard *_tag aws_ecs_task_definition aws_api_gateway_deployment aws_lambda_layer_version
    aws_db_subnet_group google_compute_instance_template
  # Each is one firewall rule or one grant, and nothing else.
  single_rule_types: >-
    *_{security_group,ingress,egress,network_acl,network_security,firewall,firewall_policy,admin}_rule
    awscc_ec2_security_group_{ingress,egress} google_compute_firewall *_policy_attachment *_iam_{member,binding}
    azurerm_{,pim_*_}role_assignment kubernetes_{,cluster_}role_binding{,_v1} aws_eks_access_policy_association
    github_{repository_collaborator,team_repository,membership}
  # To switch one of these off stops nothing that others rely on.
  idle_types: >-
    *_{feature,inventory,webhook,hook,template,exclusion,serial_console_access,metric,user,web_test,slot,task,channel}
    *_{autoscaling_policy,scheduled_action,maintenance_window,shutdown_schedule,stickiness_policy,suppression,filter}
    *_{default_domain,lifecycle_policy,preferences,enrollment_status,health_check,packet_mirroring} github_*
    *_{accelerate,intelligent_tiering}_configuration *_{credential,ssh_key,tag,image_pipeline,engine_version}
    google_cloudbuild_trigger aws_iam_access_key *_dev_test_* *_export
  # Their keys are the user's own, so a key that is named like a setting is none.
  free_attributes: >-
    tags tags_all tag labels terraform_labels effective_labels match_labels user_labels variables environment_variables
    app_settings env environment data binary_data triggers keepers object yaml_body_parsed manifest timeouts status
    environment_variable
  # As `type:attribute`: the rules go on into the JSON or YAML that it holds.
  document_attributes: >-
    helm_release:values aws_ecs_task_definition:container_definitions
    aws_batch_job_definition:container_properties kubernetes_namespace*:metadata.labels
    aws_codebuild_project:environment google_access_context_manager_service_perimeter:status
    aws{,cc}_opensearchserverless_security_policy:policy google_bigquery_table:schema
    kubernetes_config_map*:data.map_{roles,users} kubernetes_labels:labels aws_ecr_lifecycle_policy:policy
  # As `type:attribute:prefix`: the attribute describes an object whose type is the prefix and its `kind`.
  manifests: "kubernetes_manifest:manifest:kubernetes_ kubectl_manifest:yaml_body:kubernetes_"

  # What says that a created and a destroyed resource are one object, best first.
  identity_attributes: >-
    name bucket identifier cluster_identifier metadata.name metadata.namespace function_name pattern repository_id
    policy_id target_id resource_arn target_resource_id scope resource_group_name
  # What others call a resource by, and where they do so.
  naming_attributes: id arn name self_link metadata.name node_id
  owner_attributes: >-
    bucket bucket_name queue_url arn resource_arn resource_id vpc_id subnet_id key_id repository repository_id secret_arn
    secret_id target_id target_resource_id scope role user group security_group_id network_acl_id network server_id
    network_security_group_name network_interface_id storage_account_id key_vault_id database_id source_vm_id instance
    file_system_id table_name detector_id backup_vault_name metadata.namespace project
  # They take the id of what they are part of, and own nothing.
  part_types: aws_s3_bucket_* *_policy *_association *_attachment aws_cloudwatch_log_group

  account_attributes: arn owner_id account_id
  account_types: aws_caller_identity

  everywhere: "* any internet all"
  # Not everyone, but strangers too.
  shared_sources: 0.0.0.0-0.0.0.0 AzureCloud AzureCloud.*
  # With the ranges from which Google's load balancers check health.
  private_sources: >-
    10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 fc00::/7 fe80::/10 35.191.0.0/16
  protocols: "-1= *= all= any= 6=tcp 17=udp 1=icmp 58=icmpv6"
  portless_protocols: icmp icmpv6
  web_ports: 80 443

  # The data source that builds a policy, and its fields.
  document_types: aws_iam_policy_document
  document_statements: statement
  document_sources: source_policy_documents override_policy_documents
  document_effect: effect
  document_who: principals.identifiers
  document_except_who: not_principals.identifiers
  document_actions: actions
  document_except_actions: not_actions
  document_where: resources
  document_except_where: not_resources
  document_conditions: condition
  document_test: test
  document_key: variable
  document_values: values

  # They name who may call, so that a principal of `*` is not anyone.
  limiting_conditions: >-
    aws:Source{Arn,Account,Owner,OrgID,OrgPaths,Vpc,Vpce,Ip} aws:Principal{Arn,Account,OrgID,OrgPaths,ServiceName}
    aws:{userid,username,VpcSourceIp} kms:CallerAccount kms:ViaService s3:DataAccessPoint{Account,Arn} sts:ExternalId
    elasticfilesystem:AccessedViaMountTarget sns:Endpoint *:sub *:job_workflow_ref *:repository_id saml:aud
    cognito-identity.amazonaws.com:aud accounts.google.com:aud
  # A value that one of these meets limits nothing.
  strangers: >-
    repo:stranger/x:ref:refs/heads/main project_path:stranger/x:ref_type:branch:ref:main
    organization:stranger:project:x:workspace:x:run_phase:apply arn:aws:iam::999999999999:role/x o-stranger
  # Anyone can get a token from these.
  open_federations: >-
    *oidc-provider/{token.actions.githubusercontent.com,gitlab.com,app.terraform.io} cognito-identity.amazonaws.com
    accounts.google.com
  # They leave an identity's reach as it is.
  weak_conditions: aws:SecureTransport aws:RequestedRegion aws:MultiFactorAuth* s3:TlsVersion
  protecting_conditions: aws:SecureTransport s3:TlsVersion s3:x-amz-server-side-encryption*
  trust_actions: sts:AssumeRole* sts:TagSession (not*
  # CloudFront's, and those from which load balancers deliver logs. A team adds its own.
  trusted_accounts: >-
    cloudfront 127311923021 033677994240 027434742980 797873946194 156460612806 054676820928 652711504416 582318560864
    114774131450 783225319266

  reading_verbs: Get* List* Describe* BatchGet* Search* View* Lookup*
  # What workloads need on every resource, to little harm.
  routine_actions: >-
    logs:{CreateLogGroup,CreateLogStream,PutLogEvents,CreateLogDelivery} cloudwatch:PutMetricData xray:* ssmmessages:*
    ec2messages:* ssm:UpdateInstanceInformation ses:Send{,Raw}Email ec2:{Create,Delete}NetworkInterface
    ec2:{Assign,Unassign}PrivateIpAddresses ecr:GetAuthorizationToken sts:{GetCallerIdentity,GetServiceBearerToken,TagSession}
    iam:{CreateServiceLinkedRole,ChangePassword} iam:{Tag,Untag}* cloudfront:CreateInvalidation
    ecs:RegisterTaskDefinition
  # Published as plain writes, but they lead to other identities' rights, or blind the audit.
  escalating_actions: >-
    iam:{Attach,Put,Create,Update,AddUserTo,SetDefault,DeleteRolePermissions,DeleteUserPermissions}* iam:PassRole
    sts:AssumeRole lambda:UpdateFunction{Code,Configuration} ssm:{SendCommand,StartSession} ecs:ExecuteCommand
    ec2-instance-connect:Send* glue:{Create,Update}DevEndpoint cloudtrail:{StopLogging,DeleteTrail}
    organizations:LeaveOrganization
  routine_on_named_resources: >-
    iam:PassRole sts:AssumeRole lambda:UpdateFunction* ssm:{SendCommand,StartSession} ecs:ExecuteCommand
    ec2-instance-connect:Send* s3:PutObject*Acl kms:{Create,Retire,Revoke}Grant
  # Published as plain reads or writes, but they give out the data itself.
  revealing_actions: >-
    s3:GetObject{,Version} secretsmanager:{,Batch}GetSecretValue ssm:GetParameter{,s,sByPath,History} kms:Decrypt
    dynamodb:{Scan,Query,GetItem,BatchGetItem,PartiQLSelect} ec2:GetPasswordData rds-db:connect
  destructive_actions: >-
    s3:DeleteBucket dynamodb:DeleteTable kms:{ScheduleKeyDeletion,DisableKey} rds:DeleteDB{Instance,Cluster}
    backup:Delete{BackupVault,RecoveryPoint}
  # Their ARNs end in a name, with no type before it.
  resources_without_type: "arn:*:{s3,sqs,sns,codecommit,codepipeline,execute-api}:*"

  public_members: allUsers allAuthenticatedUsers system:{anonymous,unauthenticated}
  broad_members: system:{authenticated,serviceaccounts} domain:* principalSet://*/workloadIdentityPools/*/\*
