:- module(vs_graph,
          [ new_graph/2,                % +Relation, -Graph
            shared_graph/3,             % +Relation, +Top, -Graph
            end_at/2,                   % +Graph, +Top
            parents/3,                  % +Graph, +Node, -Parents
            ancestry/3,                 % +Graph, +Nodes, -Ancestry
            below/3,                    % +Graph, +Node, +Ancestor
            is_node/2,                  % +Graph, +Term
            tabulated/1,                % +Graph
            listed/1,                   % +Graph
            graph_roots/2,              % +Graph, -Roots
            children/3,                 % +Graph, +Node, -Children
            known_edges/4               % +Module, +Nodes, -Edges, -Complete
          ]).
:- use_module(relation).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3]).
:- autoload(library(lists), [append/3, delete/3, member/2, reverse/2]).
:- autoload(library(pairs),
            [group_pairs_by_key/2, pairs_keys/2, pairs_values/2, transpose_pairs/2]).
:- set_prolog_flag(optimise, true).

/** <module> A taxonomy, walked upwards from the nodes in hand

A *graph* is graph(Relation, Trie). The trie holds what has been read of the
relation, so the rest of a large or endless taxonomy costs nothing.

Under up(Node) it has node(Depth, Parents, Jump, Fork). The first parent is the
deepest, and first parents make a node's *path*. Jump is Depth-Node for a node
further up the path, spaced so that any is reached in a logarithmic number of
jumps (Myers, "An applicative random-access stack", 1983). Fork is the nearest
node of the path that has several parents, in a list, or [].
*/

%!  new_graph(+Relation, -Graph) is det.

new_graph(Relation, graph(Relation, Trie)) :-
    trie_new(Trie).

%!  shared_graph(+Relation, +Top, -Graph) is det.
%
%   Graph ends at Top. While ground facts stay the same, what was read of them serves again.

:- thread_local known_graph/4.          % Relation, Generation, Top, Graph

shared_graph(Relation, Top, Graph) :-
    (   relation_generation(Relation, Generation),
        known_graph(Relation, Generation, Top, Known),
        Known = graph(_, Trie),
        \+ trie_lookup(Trie, provisional, _)
    ->  Graph = Known
    ;   new_graph(Relation, Graph),
        end_at(Graph, Top),
        retractall(known_graph(Relation, _, Top, _)),
        forall(( known_graph(Old, Then, _, _), \+ relation_generation(Old, Then) ),
               retractall(known_graph(Old, Then, _, _))),
        forall(( relation_generation(Relation, Now),
                 forall(( member(Closure, Relation), call(Closure, S, G) ), ground(S-G))
               ),
               assertz(known_graph(Relation, Now, Top, Graph)))
    ).

% What is read during a transaction may be undone, so the graph must not serve again.
reading(Trie) :-
    ( current_transaction(_) -> trie_update(Trie, provisional, true) ; true ).

%!  end_at(+Graph, +Top) is det.
%
%   From now on, no walk goes above Top.

end_at(graph(_, Trie), Top) :-
    trie_update(Trie, up(Top), node(0, [], 0-Top, [])).

%!  parents(+Graph, +Node, -Parents) is det.
%
%   @error domain_error(acyclic_taxonomy, Cycle) if there is a cycle above Node.

parents(Graph, Node, Parents) :-
    node(Graph, Node, node(_, Parents, _, _)).

node(Graph, Node, Entry) :-
    arg(2, Graph, Trie),
    (   trie_lookup(Trie, up(Node), Found)
    ->  true
    ;   reading(Trie),
        climb(Graph, path(0, [], []), Node, Found)
    ),
    Entry = Found.

% A cycle is noticed by meeting Mark again, which moves up at each power of two.
climb(graph(Relation, Trie), path(Length0, Path, Mark0), Node, Entry) :-
    (   trie_lookup(Trie, up(Node), Entry)
    ->  true
    ;   Mark0 == [Node]
    ->  cycle([Node|Path])
    ;   Length0 > 1_000_000
    ->  throw(error(resource_error(taxonomy_depth),
                    context(_, 'a node has over 1,000,000 levels above it')))
    ;   Length is Length0 + 1,
        ( Length /\ Length0 =:= 0 -> Mark = [Node] ; Mark = Mark0 ),
        relation_parents(Relation, Node, Parents),
        Longer = path(Length, [Node|Path], Mark),
        maplist(climb_parent(graph(Relation, Trie), Longer), Parents, Pairs),
        sort(1, @>=, Pairs, Deepest),
        entry(Deepest, Trie, Node, Entry),
        trie_update(Trie, up(Node), Entry)
    ).

climb_parent(Graph, Path, Parent, Depth-Parent) :-
    climb(Graph, Path, Parent, node(Depth0, _, _, _)),
    Depth = Depth0.

entry([], _, Node, node(0, [], 0-Node, [])).
entry([Above-Parent|Pairs], Trie, Node, node(Depth, [Parent|Others], Jump, Fork)) :-
    Depth is Above + 1,
    pairs_values(Pairs, Others),
    trie_lookup(Trie, up(Parent), node(_, _, Near-Next, Inherited)),
    trie_lookup(Trie, up(Next), node(_, _, Far-Last, _)),
    ( Above - Near =:= Near - Far -> Jump = Far-Last ; Jump = Above-Parent ),
    ( Others == [] -> Fork = Inherited ; Fork = [Node] ).

cycle(Backwards) :-
    reverse(Backwards, Path),
    once(( append(_, [Node|Rest], Path), append(Loop, [Node|_], Rest) )),
    append([Node|Loop], [Node], Cycle),
    throw(error(domain_error(acyclic_taxonomy, Cycle),
                context(_, 'each of these nodes generalises to the next'))).

%!  ancestry(+Graph, +Nodes, -Ancestry) is det.
%
%   Ancestry has Node-Parents for Nodes and all above them, each after its parents.

ancestry(Graph, Nodes, Ancestry) :-
    trie_new(Seen),
    foldl(visit(Graph, Seen), Nodes, Ancestry, []),
    trie_destroy(Seen).

visit(Graph, Seen, Node, Ancestry0, Ancestry) :-
    (   trie_insert(Seen, Node)
    ->  parents(Graph, Node, Parents),
        foldl(visit(Graph, Seen), Parents, Ancestry0, [Node-Parents|Ancestry])
    ;   Ancestry0 = Ancestry
    ).

%!  below(+Graph, +Node, +Ancestor) is semidet.
%
%   True when walking up from Node reaches Ancestor, in any number of steps.

below(_, Node, Node) :-
    !.
below(Graph, Node, Ancestor) :-
    node(Graph, Node, Entry),
    arg(2, Graph, Trie),
    trie_lookup(Trie, up(Ancestor), node(Depth, _, _, _)),
    (   on_path(Trie, Node, Entry, Depth-Ancestor)
    ->  true
    ;   Entry = node(_, _, _, [Fork]),
        trie_new(Seen),
        call_cleanup(once(off_path(Trie, Seen, Fork, Depth-Ancestor)), trie_destroy(Seen))
    ).

on_path(Trie, Node, node(Own, Parents, Far-Jump, _), Depth-Ancestor) :-
    (   Own =< Depth
    ->  Node == Ancestor
    ;   ( Far >= Depth -> Next = Jump ; Parents = [Next|_] ),
        trie_lookup(Trie, up(Next), Entry),
        on_path(Trie, Next, Entry, Depth-Ancestor)
    ).

off_path(Trie, Seen, Fork, Depth-Ancestor) :-
    trie_insert(Seen, Fork),
    trie_lookup(Trie, up(Fork), node(Own, Parents, _, _)),
    Own > Depth,
    member(Parent, Parents),
    trie_lookup(Trie, up(Parent), Entry),
    (   on_path(Trie, Parent, Entry, Depth-Ancestor)
    ;   Entry = node(_, _, _, [Next]),
        off_path(Trie, Seen, Next, Depth-Ancestor)
    ).

%!  is_node(+Graph, +Term) is semidet.
%
%   Of rules that cannot be listed, any term that their heads allow may be a root.

is_node(Graph, Term) :-
    Graph = graph(Relation, Trie),
    (   parents(Graph, Term, [_|_])
    ->  true
    ;   \+ relation_generation(Relation, _),
        read_all(Graph)
    ->  trie_lookup(Trie, down(Term), _)
    ;   may_be_parent(Relation, Term)
    ).

%!  tabulated(+Graph) is semidet.
%
%   True of facts, without a look at them, and of rules that can be listed.

tabulated(graph(Relation, Trie)) :-
    ( relation_generation(Relation, _) -> true ; read_all(graph(Relation, Trie)) ).

%!  listed(+Graph) is semidet.
%
%   True when every edge can be listed. A fact with a variable stands for endless edges.

listed(graph(Relation, Trie)) :-
    (   trie_lookup(Trie, listed, true)
    ->  true
    ;   relation_generation(Relation, Generation)
    ->  fact_roots(Relation, Generation, _)
    ;   read_all(graph(Relation, Trie))
    ).

% Notes the children of each node under down(Node). Fails if they cannot be listed.
read_all(graph(Relation, Trie)) :-
    (   trie_lookup(Trie, listed, Listed)
    ->  Listed == true
    ;   reading(Trie),
        relation_edges(Relation, Edges0)
    ->  sort(Edges0, Edges),
        transpose_pairs(Edges, Downwards),
        group_pairs_by_key(Downwards, Groups),
        forall(member(Node-Children, Groups), trie_update(Trie, down(Node), Children)),
        trie_update(Trie, listed, true)
    ;   trie_update(Trie, listed, false),
        fail
    ).

%!  graph_roots(+Graph, -Roots) is det.
%
%   Roots are in order. Finding them takes a look at every edge, so they are kept
%   while the facts stay the same. Of an unlisted graph, they are those reached.

:- dynamic known_roots/3.               % Relation, Generation, Roots

graph_roots(graph(Relation, Trie), Roots) :-
    (   relation_generation(Relation, Generation),
        fact_roots(Relation, Generation, Known)
    ->  Roots = Known
    ;   ( read_all(graph(Relation, Trie)) -> Key = down(Node) ; Key = up(Node) ),
        findall(Node, trie_gen(Trie, Key, _), Inner),
        roots_among(Inner, Relation, Roots)
    ).

% Fails if a fact has a variable.
fact_roots(Relation, Generation, Roots) :-
    (   known_roots(Relation, Generation, Roots)
    ->  true
    ;   findall(Node,
                ( member(Closure, Relation),
                  call(Closure, Specific, General),
                  ( ground(Specific) -> Node = General ; true )
                ),
                Inner),
        ( ground(Inner) -> roots_among(Inner, Relation, Roots) ; Roots = unlisted ),
        forall(( known_roots(Old, Then, _), \+ relation_generation(Old, Then) ),
               retractall(known_roots(Old, Then, _))),
        assertz(known_roots(Relation, Generation, Roots))
    ),
    Roots \== unlisted.

roots_among(Nodes, Relation, Roots) :-
    sort(Nodes, Distinct),
    findall(Root, ( member(Root, Distinct), relation_parents(Relation, Root, []) ), Roots).

%!  children(+Graph, +Node, -Children) is det.
%
%   Of an unlisted graph, Children are only those that a walk has started from.

children(Graph, Node, Children) :-
    arg(2, Graph, Trie),
    (   read_all(Graph)
    ->  ( trie_lookup(Trie, down(Node), Below) -> delete(Below, Node, Children) ; Children = [] )
    ;   findall(Child,
                ( trie_gen(Trie, up(Child), node(_, Parents, _, _)), memberchk(Node, Parents) ),
                Children)
    ).

%!  known_edges(+Module, +Nodes, -Edges, -Complete) is det.
%
%   As taxonomy_edges/3.

known_edges(Module, Nodes, Edges, Complete) :-
    module_relation(Module, Relation),
    new_graph(Relation, Graph),
    (   relation_edges(Relation, All)
    ->  Complete = true,
        pairs_keys(All, Starts)
    ;   Complete = false,
        findall(Node, ( member(Node, Nodes), is_node(Graph, Node) ), Starts)
    ),
    ancestry(Graph, Starts, Ancestry),
    findall(Node-Parent,
            ( member(Node-Parents, Ancestry),
              ( Parents == [] -> Parent = Node ; member(Parent, Parents) )
            ),
            Edges).
