:- module(vs_probes,
          [ probe/2                     % +Space, -Instance
          ]).
:- use_module(language, [columns/3, domain_graph/2]).
:- use_module(reals, [position_number/3, span_interval/3]).
:- use_module(space, [summary_narrowest/3]).
:- use_module(verdicts, [space_verdict/3, may_be_positive/2]).
:- autoload(library(apply), [exclude/3, maplist/5]).
:- autoload(library(lists), [append/3, member/2, nth1/3, nth1/4, reverse/2]).
:- autoload(library(pairs), [pairs_values/2]).

/** <module> Questions for an infinite space, which has no votes to split

The *base* is an instance that a member of S covers, as like the positives as
can be. A question is the base with at most one value changed.
*/

%!  probe(+Space, -Instance) is nondet.
%
%   Instance has the verdict `unknown`. First come those that settle the other
%   attributes, then those that halve a gap between real bounds of S and G.

probe(Space, Instance) :-
    Space = space(_, language(_, Attributes), Rows, Summary),
    once(summary_narrowest(Attributes, Summary, Constraints)),
    findall(Values, member(+Values, Rows), Positives),
    columns(Attributes, Positives, Columns),
    maplist(base_value, Attributes, Constraints, Columns, Base),
    (   Instance = Base
    ;   nth1(Place, Attributes, _:Domain),
        nth1(Place, Constraints, Constraint),
        other_value(Domain, Constraint, at(Space, Base, Place), Value),
        changed(at(Space, Base, Place), Value, Instance)
    ;   findall(Gap, gap(Space, Base, Constraints, Gap), Gaps),
        length(Rows, Turn),
        in_turn(Gaps, Turn, Instances),
        member(Instance, Instances)
    ),
    space_verdict(Space, Instance, unknown).

base_value(_:Domain, Constraint, Column, Value) :-
    exclude(==(?), Column, Known),
    (   Domain = reals(Grid)
    ->  compound_name_arity(Grid, _, Count),
        MiddleGap is Count - Count mod 2,
        append(Known, [MiddleGap], [Position|_]),
        position_number(Grid, Position, Value)
    ;   Known = [First|_]
    ->  Value = First
    ;   Domain = between(_, _)
    ->  arg(1, Constraint, Value)
    ;   Constraint == any()
    ->  Value = (?)
    ;   Value = Constraint
    ).

changed(at(_, Base, Place), Value, Instance) :-
    nth1(Place, Base, _, Rest),
    nth1(Place, Instance, Value, Rest).

% A positive with any other unordered value has the same effect, so one will do.
other_value(flat(Values), Constraint, _, Value) :-
    Constraint \== any(),
    once(( member(Value, Values), Value \== Constraint )).
other_value(nodes(Relation, Top), Constraint, _, Node) :-
    Constraint \== Top,
    domain_graph(nodes(Relation, Top), Graph),
    reverse(Graph, Upwards),
    member(Node-_, Upwards),
    Node \== any().
other_value(between(Low, High), between(From, To), At, Value) :-
    Before is Low - 1,
    After is High + 1,
    member(Inner-Beyond, [From-Before, To-After]),
    ruled_out(=, At, 1, Inner, Beyond, Outer),
    abs(Outer - Inner) > 1,
    Value is (Inner + Outer) div 2.

% Outer is the position nearest to Inner at which the base is negative, or else
% Beyond. It is usually near, so the Stride starts short.
ruled_out(Number, At, Stride, Inner, Beyond, Outer) :-
    (   abs(Beyond - Inner) =< 1
    ->  Outer = Beyond
    ;   Middle is Inner + sign(Beyond - Inner) * min(Stride, abs(Beyond - Inner) // 2),
        Longer is 4*Stride,
        call(Number, Middle, Value),
        changed(At, Value, Instance),
        arg(1, At, Space),
        (   may_be_positive(Space, Instance)
        ->  ruled_out(Number, At, Longer, Middle, Beyond, Outer)
        ;   ruled_out(Number, At, Longer, Inner, Middle, Outer)
        )
    ).

% Width is the gap's share of the attribute's spread, or `endless`.
gap(Space, Base, Constraints, Width-Instance) :-
    arg(2, Space, language(_, Attributes)),
    nth1(Place, Attributes, _:reals(Grid)),
    nth1(Place, Constraints, between(From, To)),
    span_interval(Grid, between(From, To), interval(closed(Low), closed(High))),
    compound_name_arity(Grid, _, Count),
    Last is 2*Count,
    member(Inner-Near-End-Outwards, [From-Low-0-(-1), To-High-Last-1]),
    Beyond is End + Outwards,
    At = at(Space, Base, Place),
    ruled_out(position_number(Grid), At, 1, Inner, Beyond, Outer),
    (   Outer == Beyond
    ->  Width = endless,
        position_number(Grid, End, Value)
    ;   position_number(Grid, Outer, Far),
        arg(1, Grid, Least),
        arg(Count, Grid, Greatest),
        Width is abs(Far - Near) / (Greatest - Least),
        Value is Near + (Far - Near) / 2
    ),
    changed(At, Value, Instance).

% The widest first. An endless gap may never close, so those take turns, and
% only at every other question.
in_turn(Gaps, Turn, Instances) :-
    findall(Instance, member(endless-Instance, Gaps), Endless),
    exclude(subsumes_term(endless-_), Gaps, Bounded),
    sort(1, @>=, Bounded, Sorted),
    pairs_values(Sorted, Widest),
    length(Endless, Count),
    Skip is Turn // 2 mod max(1, Count),
    length(Later, Skip),
    append(Later, Sooner, Endless),
    append(Sooner, Later, Rotated),
    (   Turn mod 2 =:= 1
    ->  append(Rotated, Widest, Instances)
    ;   append(Widest, Rotated, Instances)
    ).
