import type {
  CustomResourceColumnDefinition,
  CustomResourceSubresourceScale,
  WebhookClientConfig,
} from "@kubets/api/apiextensions/v1";
import type { ValidationRule } from "@kubets/apimachinery";
import type { AnyCodec } from "@kubets/apimachinery/codec";

/** One version of a custom resource. */
export interface CustomResourceVersion {
  readonly spec: AnyCodec;
  /** Giving it turns the status subresource on. */
  readonly status?: AnyCodec;
  readonly description?: string;
  /** Rules on the whole object. They can read `metadata.name`. */
  readonly rules?: readonly ValidationRule[];
  /** Turns the scale subresource on. */
  readonly scale?: CustomResourceSubresourceScale;
  readonly printerColumns?: readonly CustomResourceColumnDefinition[];
  /** The paths that field selectors may use, such as `.spec.color`. */
  readonly selectableFields?: readonly string[];
  /** By default true. */
  readonly served?: boolean;
  /** True, or the warning that clients get. */
  readonly deprecated?: boolean | string;
}

/** Versions by name, such as `v1alpha1`. */
export type CustomResourceVersions = Readonly<Record<string, CustomResourceVersion>>;

/** Options of `defineCustomResource`. */
export interface CustomResourceOptions<
  Group extends string = string,
  Kind extends string = string,
  Versions extends CustomResourceVersions = CustomResourceVersions,
  Storage extends keyof Versions = keyof Versions,
  HubVersion extends keyof Versions = Storage,
> {
  readonly group: Group;
  readonly kind: Kind;
  readonly plural: string;
  /** By default the kind in lower case. */
  readonly singular?: string;
  /** By default `Namespaced`. */
  readonly scope?: "Namespaced" | "Cluster";
  readonly shortNames?: readonly string[];
  readonly categories?: readonly string[];
  /** The CRD's own labels. */
  readonly labels?: Readonly<Record<string, string>>;
  /** The CRD's own annotations. */
  readonly annotations?: Readonly<Record<string, string>>;
  readonly versions: Versions;
  /** The version in which objects are stored. Required when there are several. */
  readonly storage?: Storage;
  /** The version whose fields the hub has. By default the storage version. */
  readonly hub?: HubVersion;
  /** Where the server finds the conversion handler. Without it, only `apiVersion` is converted. */
  readonly conversionWebhook?: WebhookClientConfig;
}
