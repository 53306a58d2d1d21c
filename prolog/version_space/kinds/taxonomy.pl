:- module(vs_taxonomy,
          [ taxonomy_domain/4           % +Form, +Module, +Values, -Domain
          ]).
:- use_module('../search/hypergraph', [bitwise_or/3]).
:- use_module('../space', [complain/3]).
:- use_module('../taxonomy/graph').
:- use_module('../taxonomy/relation', [module_relation/2]).
:- autoload(library(apply), [exclude/3, foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, flatten/2, member/2, reverse/2]).
:- set_prolog_flag(optimise, true).

/** <module> The nodes of a taxonomy

A domain is nodes(Graph, Top): the nodes at or below Top, which is a node, or
any() to stand above every root. A constraint is a node. The predicates are
those of attribute.pl.
*/

:- public top/2, stranger/4, normal/3, covers/3, above/3, above_each/4, narrowest/3,
          generalisation/4, step/4, least_step/4, text/4, menus/4, places/4, constraint/3,
          values/2, property/2.

%!  taxonomy_domain(+Form, +Module, +Values, -Domain) is semidet.
%
%   A column that is only `named` is a taxonomy if all its values are nodes, and
%   an `unnamed` one if any is. With `local`, the top is known to be ruled out.

taxonomy_domain(Form, Module, _, nodes(Graph, Top)) :-
    Form =.. [taxonomy, Closure|Given],
    !,
    callable(Closure),
    strip_module(Module:Closure, Home, Plain),
    (   Given = [Top]
    ->  shared_graph([Home:Plain], Top, Graph)
    ;   new_graph([Home:Plain], Graph),
        whole_top(Graph, Top)
    ).
taxonomy_domain(Form, Module, Values, nodes(Graph, Top)) :-
    module_relation(Module, Relation),
    new_graph(Relation, Graph),
    (   memberchk(Form, [named, unnamed])
    ->  Relation \== [],
        partition(is_node(Graph), Values, Nodes, Others),
        ( Form == named -> Others == [] ; true ),
        once(( member(Node, Nodes), ( parents(Graph, Node, [_|_]) ; tabulated(Graph) ) )),
        ( tabulated(Graph) -> local_top(Graph, Nodes, Top) ; Top = any() )
    ;   Relation == []
    ->  complain(existence_error(procedure, Module:dgeneralizes/2),
                 "load a taxonomy, or give each example as a list of values", [])
    ;   Form = under(Top)
    ->  end_at(Graph, Top),
        (   new_graph(Relation, Whole), is_node(Whole, Top)
        ->  true
        ;   complain(existence_error(taxonomy_node, Top), "in ~q", [Form])
        )
    ;   Form == local
    ->  local_top(Graph, Values, Top)
    ;   whole_top(Graph, Top)
    ).

% What cannot be listed may have any number of roots.
whole_top(Graph, Top) :-
    ( listed(Graph), graph_roots(Graph, [Root]) -> Top = Root ; Top = any() ).

local_top(Graph, Nodes, Top) :-
    ancestry(Graph, Nodes, Ancestry),
    ( findall(Root, member(Root-[], Ancestry), [Only]) -> Top = Only ; Top = any() ).

top(nodes(_, Top), Top).

stranger(nodes(Graph, Top), Values, Value, Error) :-
    member(Value, Values),
    (   \+ ( Value == Top, Top \== any() ),
        \+ is_node(Graph, Value)
    ->  Error = existence_error(taxonomy_node, Value)
    ;   \+ under(nodes(Graph, Top), Value),
        Error = domain_error(under(Top), Value)
    ).

under(nodes(Graph, Top), Node) :-
    ( Top == any() -> true ; below(Graph, Node, Top) ).

normal(Domain, Node, Node) :-
    \+ stranger(Domain, [Node], _, _).

covers(nodes(Graph, _), Constraint, Node) :-
    below(Graph, Node, Constraint).

above(Domain, General, Specific) :-
    covers(Domain, General, Specific).

above_each(nodes(Graph, _), Nodes, Bitsets, Unions) :-
    trie_new(Known),
    maplist(trie_insert(Known), Nodes, Bitsets),
    ancestry(Graph, Nodes, Ancestry),
    maplist(inherit(Known), Ancestry),
    maplist(trie_lookup(Known), Nodes, Unions),
    trie_destroy(Known).

inherit(Known, Node-Parents) :-
    ( trie_lookup(Known, Node, Own) -> true ; Own = 0 ),
    maplist(trie_lookup(Known), Parents, Above),
    foldl(bitwise_or, Above, Own, Union),
    trie_update(Known, Node, Union).

up(nodes(Graph, Top), Node, Parents) :-
    parents(Graph, Node, All),
    (   All == []
    ->  Parents = [Top]
    ;   All = [_]
    ->  Parents = All
    ;   include(under(nodes(Graph, Top)), All, Parents)
    ).

down(nodes(Graph, _), Node, Children) :-
    ( Node == any() -> graph_roots(Graph, Children) ; children(Graph, Node, Children) ).

narrowest(Domain, Values, Constraint) :-
    lowest_common(Domain, Values, Lowest),
    member(Constraint, Lowest).

lowest_common(Domain, [], Leaves) :-
    leaves_inner(Domain, Leaves, _).
lowest_common(Domain, [Value|Values], Lowest) :-
    foldl(join(Domain), Values, [Value], Lowest).

generalisation(Domain, Constraint0, Value, Constraint) :-
    join(Domain, Value, [Constraint0], Lowest),
    reverse(Lowest, Falling),
    member(Constraint, Falling).

% Lowest are the most specific nodes that are above Value and one of Nodes.
join(Domain, Value, Nodes, Lowest) :-
    (   maplist(reaches(Domain, Value), Nodes)
    ->  Lowest = Nodes
    ;   walk(up(Domain), reaches(Domain, Value), Nodes, Met),
        include(reaches(Domain, Value), Met, Common),
        exclude(above_another(Domain, Common), Common, Lowest)
    ).

reaches(nodes(Graph, Top), Value, Node) :-
    ( Node == Top -> true ; Value \== (?), Value \== any(), below(Graph, Value, Node) ).

above_another(Domain, Nodes, Node) :-
    member(Other, Nodes),
    Other \== Node,
    reaches(Domain, Other, Node).

% Met is the ordered set of Nodes and all that Next leads to, short of passing a Stop.
:- meta_predicate walk(2, 1, +, -).

walk(Next, Stop, Nodes, Met) :-
    trie_new(Seen),
    foldl(walk(Next, Stop, Seen), Nodes, Found, []),
    trie_destroy(Seen),
    sort(Found, Met).

:- meta_predicate walk(2, 1, +, +, -, ?).

walk(Next, Stop, Seen, Node, Found0, Found) :-
    (   trie_insert(Seen, Node, true)
    ->  Found0 = [Node|Found1],
        ( call(Stop, Node) -> Nodes = [] ; call(Next, Node, Nodes) ),
        foldl(walk(Next, Stop, Seen), Nodes, Found1, Found)
    ;   Found0 = Found
    ).

% A child that still covers the value is a step, and so are the steps below it.
step(Domain, Constraint0, Value, Constraint) :-
    steps(Domain, Constraint0, Value, Steps, _),
    member(Constraint, Steps).

% A step is below another if one of its parents is, or is itself such a step.
least_step(Domain, Constraint0, Value, Constraint) :-
    steps(Domain, Constraint0, Value, Steps, Covering),
    member(Constraint, Steps),
    absent(Covering, Constraint),
    \+ ( up(Domain, Constraint, Parents),
         member(Parent, Parents),
         absent(Covering, Parent),
         reaches(Domain, Parent, Constraint0)
       ).

% Covering is a trie of the nodes from Value up to Node.
steps(Domain, Node, Value, Steps, Covering) :-
    trie_new(Covering),
    arg(2, Domain, Top),
    ( Value == (?) -> Start = Node ; Start = Value ),
    walk(up(Domain), among([Node, Top]), Covering, Start, _, []),
    down(Domain, Node, Children),
    walk(down(Domain), absent(Covering), Children, Steps).

among(Nodes, Node) :-
    memberchk(Node, Nodes).

absent(Trie, Node) :-
    \+ trie_lookup(Trie, Node, _).

leaves_inner(nodes(Graph, Top), Leaves, Inner) :-
    Graph = graph(_, Trie),
    (   trie_lookup(Trie, under(Top), Found)
    ->  Found = Leaves-Inner
    ;   walk(down(nodes(Graph, Top)), ==(none()), [Top], Nodes),
        partition(is_leaf(nodes(Graph, Top)), Nodes, Leaves, Inner),
        trie_update(Trie, under(Top), Leaves-Inner)
    ).

is_leaf(Domain, Node) :-
    down(Domain, Node, []).

text(_, Name, Node, Text) :-
    format(string(Text), "~w = ~q", [Name, Node]).

% The positives' common ancestors. The trie has the place of each, and of each node asked about.
menus(nodes(Graph, Top), Positives, _, [menu(Places, [entry(Top, [], 1)|Entries])]) :-
    lowest_common(nodes(Graph, Top), Positives, Lowest),
    trie_new(Places),
    trie_insert(Places, Top, 0),
    foldl(enter(nodes(Graph, Top), Places), Lowest, 1-Entries, _-[]).

enter(Domain, Places, Node, State0, State) :-
    (   trie_lookup(Places, Node, _)
    ->  State = State0
    ;   up(Domain, Node, Parents),
        foldl(enter(Domain, Places), Parents, State0, Place-[entry(Node, Above, 1)|Entries]),
        maplist(trie_lookup(Places), Parents, Above),
        trie_insert(Places, Node, Place),
        Next is Place + 1,
        State = Next-Entries
    ).

places(Domain, menu(Places, _), Values, Found) :-
    maplist(place(Domain, Places), Values, Found).

place(Domain, Places, Node, Place) :-
    (   trie_lookup(Places, Node, Place)
    ->  true
    ;   up(Domain, Node, Parents),
        (   Parents = [Parent]
        ->  place(Domain, Places, Parent, Place)
        ;   maplist(place(Domain, Places), Parents, Nested),
            flatten(Nested, Flat),
            sort(Flat, Distinct),
            ( Distinct = [Place] -> true ; Place = Distinct )
        ),
        trie_update(Places, Node, Place)
    ).

constraint(_, [Node], Node).

values(Domain, Values) :-
    leaves_inner(Domain, Leaves, Inner),
    append(Leaves, Inner, Nodes),
    exclude(==(any()), Nodes, Values).

property(_, by_name).
property(_, nested_steps).
property(nodes(Graph, _), unlisted) :-
    \+ listed(Graph).
