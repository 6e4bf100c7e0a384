import { mapOf, type Shape } from '../../installer/clients/shape.ts';

/** The part of JSON Schema that the clients use. */
export interface Schema {
  type?: string;
  const?: string;
  enum?: string[];
  format?: string;
  minimum?: number;
  exclusiveMinimum?: number;
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  required?: string[];
}

/** The shape that takes whatever one of these takes. */
export function anyOf(shapes: readonly Shape[]): Shape {
  if (shapes.includes('any')) return 'any';
  const all = shapes.flatMap((shape) => (typeof shape === 'object' && 'either' in shape ? shape.either : [shape]));
  const isCovered = (shape: Shape): boolean => typeof shape === 'object' && 'oneOf' in shape && all.includes('string');
  const distinct = new Map(all.filter((shape) => !isCovered(shape)).map((shape) => [JSON.stringify(shape), shape]));
  const [first = 'any', ...rest] = distinct.values();
  return rest.length > 0 ? { either: [first, ...rest] } : first;
}

/** What a schema declares, without the named keys of an object. */
export function declaredShape(schema: Schema = {}): Shape {
  // `not: {}` stands for undefined, which JSON cannot hold.
  if (schema.anyOf) return anyOf(schema.anyOf.filter((option) => !option.not).map((option) => declaredShape(option)));
  switch (schema.type) {
    case 'string':
      if (schema.const) return { oneOf: [schema.const] };
      if (schema.enum) return { oneOf: schema.enum };
      return schema.format === 'uri' ? 'url' : 'string';
    case 'boolean':
      return 'boolean';
    case 'integer':
    case 'number':
      if (schema.exclusiveMinimum === 0) return 'positive';
      return schema.type === 'integer' && schema.minimum === 0 ? 'count' : 'number';
    case 'array':
      return { list: declaredShape(schema.items) };
    case 'object':
      return mapOf(declaredShape(schema.additionalProperties));
    default:
      return 'any';
  }
}
