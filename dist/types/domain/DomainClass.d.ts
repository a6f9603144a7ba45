/** a class from domain-objects, described here so that our users' types need no other package */
export interface DomainClass<T> {
    new (props: T): T;
    build(props: T): T;
}
